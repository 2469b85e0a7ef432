import { spawn } from "node:child_process";
import { once } from "node:events";
import { SpecsmithError } from "../model/diagnostics.js";
import { checkSize, LIMITS } from "./limits.js";

export interface KubectlOptions {
  /** What is being read, as the user knows it. */
  readonly file: string;
  /** Whether a credential plugin may run, and wait for the user to log in. */
  readonly logsIn?: boolean;
}

const ANSWER_SECONDS = 30;
const MAX_COMPLAINT_LENGTH = 2000;

/** Runs the user's kubectl and returns its output. If it fails, the error's message is what it said. */
export async function kubectl(args: readonly string[], { file, logsIn }: KubectlOptions): Promise<Buffer> {
  const input = logsIn && process.stdin.isTTY ? "inherit" : "ignore";
  const child = spawn("kubectl", args, { stdio: [input, "pipe", "pipe"] });
  const stop = new AbortController();
  // kubectl's own --request-timeout would stop it from using a pod's service account.
  const deadline = (seconds: number, what: string): NodeJS.Timeout =>
    setTimeout(() => stop.abort(new Error(`${what} in ${seconds} s`)), seconds * 1000);
  const whole = deadline(LIMITS.downloadSeconds, "no whole answer");
  const silence = logsIn ? undefined : deadline(ANSWER_SECONDS, "no answer");

  const chunks: Buffer[] = [];
  let [size, complaint] = [0, ""];
  child.stdout.on("data", (chunk: Buffer) => {
    clearTimeout(silence);
    chunks.push(chunk);
    try {
      checkSize(file, (size += chunk.length));
    } catch (error) {
      stop.abort(error);
    }
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-MAX_COMPLAINT_LENGTH);
    // A plugin prints its prompt, or the address at which to log in, here.
    if (logsIn && process.stderr.isTTY) process.stderr.write(text);
  });

  try {
    const [status, signal] = (await once(child, "close", { signal: stop.signal })) as unknown[];
    if (status === 0) return Buffer.concat(chunks);
    throw new Error(
      complaint.trim().replace(/^error: |\.$/g, "") || `kubectl ended with ${status ?? signal}`,
    );
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw stop.signal.reason ?? error;
    throw new SpecsmithError({
      code: "unavailable",
      message: "A cluster is read with kubectl, and there is none on PATH.",
      fix: "Install kubectl, or name a file that holds the cluster's CRDs.",
    });
  } finally {
    clearTimeout(whole);
    clearTimeout(silence);
    child.kill();
    // A plugin that outlives kubectl holds these open.
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
