/** "refused" will fail again, and only "sent" can have reached the API. */
export type Progress = "refused" | "unsent" | "sent";

const FAILED_TO_CONNECT =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const REFUSED_TO_SEND = /CERT|^UNABLE_TO_|^ERR_(TLS|SSL_WRONG_VERSION)|^UND_ERR_(INVALID_ARG|PRX_TLS)$/;

/** A request that got no usable answer, with how far it got. */
export class ExchangeError extends Error {
  readonly progress: Progress;

  constructor(message: string, progress: Progress) {
    super(message);
    this.progress = progress;
  }
}

/** How far a request got before `error`. */
export function progressOf(error: unknown): Progress {
  if (error instanceof ExchangeError) return error.progress;
  const { code = "", syscall, message } = error as NodeJS.ErrnoException;
  if (REFUSED_TO_SEND.test(code) || message.startsWith("Proxy response")) return "refused";
  return FAILED_TO_CONNECT.test(code) && syscall !== "read" && syscall !== "write" ? "unsent" : "sent";
}
