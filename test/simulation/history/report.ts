import { title } from "../rules/verdict";

const LONGEST_BODY = 260;
const cut = (text = "") => (text.length > LONGEST_BODY ? `${text.slice(0, LONGEST_BODY)}...` : text);

function lineOf({ step, note, request, by, real, fault }) {
  if (step) {
    const { do: action, ...details } = step;
    return `${action} ${Object.keys(details).length > 0 ? JSON.stringify(details) : ""}`;
  }
  if (note) return `    ${note.replaceAll("\n", "\n      ")}`;
  const { method, url, body } = request;
  const answer = real ? `${real.status} ${cut(JSON.stringify(real.json))}` : "(not delivered)";
  const struck = fault ? ` !! ${fault}` : "";
  return `    [${title(by)}] ${method} ${url.pathname}${url.search} ${cut(body)} -> ${answer}${struck}`;
}

/** A poll is shown once, with its count. */
function folded(lines) {
  const runs = [];
  for (const line of lines) {
    if (runs.at(-1)?.line === line && line.startsWith(" ")) runs.at(-1).count++;
    else runs.push({ line, count: 1 });
  }
  return runs.map(({ line, count }) => (count > 1 ? `${line} (${count} times)` : line));
}

export function reportOf({ seed, quirks, violation, log }, engine) {
  return [
    `Broken: ${violation.rule}`,
    violation.what,
    `Repeat with: ENGINE=${engine} SEED=${seed} RUNS=1 node test/simulation/sweep.mjs`,
    `Quirks: ${quirks.join(", ") || "none"}`,
    ...folded(log.map(lineOf)),
  ].join("\n");
}
