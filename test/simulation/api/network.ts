// What lies between the provider and the servers: latency, a log, and the faults of one run.

export const ADDRESSES = {
  first: "http://127.0.0.1:4001",
  firstElsewhere: "http://127.0.0.1:4002",
  second: "http://127.0.0.1:4003",
};

const page = (status, title) => ({
  status,
  text: `<html><body><h1>${title}</h1></body></html>`,
  headers: { "content-type": "text/html" },
});

/** `acts` says whether the server gets the request. Without an `answer`, the connection drops. */
export const FAULTS = {
  crashBefore: { acts: false, crashes: true },
  crashAfter: { acts: true, crashes: true },
  lostRequest: { acts: false },
  lostAnswer: { acts: true },
  errorBefore: { acts: false, answer: { status: 503, json: { message: "unavailable" } } },
  errorAfter: { acts: true, answer: { status: 500, json: { message: "internal error" } } },
  forbidden: { acts: false, answer: { status: 403, json: { message: "forbidden" } } },
  rateLimit: { acts: false, answer: { status: 429, json: {}, headers: { "retry-after": "120" } } },
  gatewayTimeout: { acts: true, answer: page(504, "Gateway Timeout") },
  gatewayNotFound: { acts: false, answer: page(404, "Not Found") },
  loginPage: { acts: false, answer: page(200, "Sign in") },
  notOk: { acts: false, answer: { status: 200, json: { ok: false } } },
  emptyBody: { acts: false, answer: { status: 200 } },
};

const MAX_REQUESTS = 5000;

/**
 * The `exchange` of one run. `fault` is `{ kind, at, times, writes }`: it strikes `times` requests from number
 * `at`, counting only writes if `writes` is set.
 */
export function exchangeFor({ clock, serverAt, fault, log, currentOperation }) {
  let [counted, sent] = [0, 0];
  const faultFor = ({ method }) => {
    if (!fault || (fault.writes && method === "GET" && counted <= fault.at)) return undefined;
    const position = counted++ - fault.at;
    return position >= 0 && position < fault.times ? FAULTS[fault.kind] : undefined;
  };
  const travel = () => clock.sleep(2 + clock.random() * 30);

  return async (request) => {
    const by = currentOperation();
    if (++sent > MAX_REQUESTS) throw new Error("The run has sent too many requests.");
    await travel();
    const struck = faultFor(request);
    const real = !struck || struck.acts ? serverAt(request.url.origin).answer(request, by) : undefined;
    log({ request, by, real, fault: struck && fault.kind });
    if (struck?.crashes) clock.halt();
    await travel();
    const answer = struck ? struck.answer : real;
    if (!answer) throw Object.assign(new Error("read ECONNRESET"), { code: "ECONNRESET", syscall: "read" });
    const text = answer.text ?? JSON.stringify(answer.json) ?? "";
    const headers = {
      date: new Date(clock.now()).toUTCString(),
      ...(text && { "content-type": "application/json" }),
      ...answer.headers,
    };
    return { url: request.url, status: answer.status, headers: new Map(Object.entries(headers)), text };
  };
}
