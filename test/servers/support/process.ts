// What the harnesses of the real servers share.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { waitFor } from "../../support/run";

/**
 * Starts a server in `folder` and waits until `ready` gives something true. It gets none of this process's
 * environment, where a developer may keep the address or the licence of a server of their own.
 */
export async function startServer(binary, args, { folder, env, ready }) {
  const child = spawn(binary, args, { cwd: folder, env: { HOME: folder, CHECKPOINT_DISABLE: "1", ...env } });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  const closed = once(child, "close");
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null;
  async function stop() {
    child.kill("SIGKILL");
    await closed;
  }
  try {
    await waitFor(binary, () => hasEnded() || ready());
    if (hasEnded()) throw new Error("It exited.");
  } catch (cause) {
    await stop();
    throw new Error(`${binary} did not start:\n${log}`, { cause });
  }
  return { stop, log: () => log };
}

/**
 * Calls an API as somebody other than the provider would. It gives the answer's JSON, or undefined for a GET of
 * what is not there. Any other refusal throws, so that a test never goes on after a step that did not happen.
 */
export const apiClient = (base, headers) => async (method, path, body) => {
  const response = await fetch(base + path, {
    method,
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (response.ok) return JSON.parse(text || "{}");
  if (method === "GET" && response.status === 404) return undefined;
  throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
};
