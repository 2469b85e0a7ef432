import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { join } from "node:path";
import { root } from "./paths";

export const cli = join(root, "dist/cli.cjs");

/** Runs a program to its end. It is asynchronous so that servers in the test's own process can answer. */
export function run(command, args, { input = "", env = {}, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { ...options, env: { ...process.env, ...env } });
    const [out, err] = [[], []];
    child.stdout.on("data", (chunk) => out.push(chunk));
    child.stderr.on("data", (chunk) => err.push(chunk));
    // A program may exit without reading its input.
    child.stdin.on("error", () => {}).end(input);
    child.on("error", reject);
    child.on("close", (status) =>
      resolve({ status, stdout: Buffer.concat(out).toString(), stderr: Buffer.concat(err).toString() }),
    );
  });
}

/** Like `run`, but a non-zero exit throws with what the program printed. */
export async function mustRun(command, args, options) {
  const result = await run(command, args, options);
  if (result.status !== 0) {
    throw new Error(
      `${command} ${args.join(" ")} exited with ${result.status}\n${result.stdout}${result.stderr}`,
    );
  }
  return result;
}

export const specsmith = (args, options) => run(process.execPath, [cli, ...args], options);

/** `specsmith generate ...args`, which must succeed. */
export const generate = (args, options) => mustRun(process.execPath, [cli, "generate", ...args], options);

export function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, "127.0.0.1", () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

/** Polls until `ready` gives something true. A throw counts as not ready. */
export async function waitFor(what, ready, seconds = 120) {
  const deadline = Date.now() + seconds * 1000;
  for (let last; ; await new Promise((resolve) => setTimeout(resolve, 100))) {
    try {
      const result = await ready();
      if (result) return result;
    } catch (error) {
      last = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`, { cause: last });
  }
}
