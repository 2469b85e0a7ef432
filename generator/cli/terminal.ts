import { fstatSync, writeFileSync } from "node:fs";
import { formatDiagnostic, messageOf, SpecsmithError, type Diagnostic } from "../model/diagnostics.js";

/** 1 is for an answer of "no", such as stale output, so that CI can tell it from a fault. */
export const EXIT = { negative: 1, failed: 2 } as const;

const PROGRESS_DELAY_MS = 300;
const PROGRESS_INTERVAL_MS = 80;
const CLEAR_LINE = "\r\u001b[K";

/** Runs `work` with a status line on a terminal. In a pipe, and for quick work, nothing is shown. */
export async function withProgress<Result>(
  work: (onProgress: ((text: string) => void) | undefined) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return work(undefined);
  let [next, stage, shown] = [0, "", false];
  const started = performance.now();
  try {
    return await work((text) => {
      // Most work is synchronous, so no timer could show a stage later: a new one is shown at once.
      const isNewStage = stage !== (stage = text.replace(/\d.*/, ""));
      const isCounted = stage !== text;
      const now = performance.now();
      if (isCounted && (now - started < PROGRESS_DELAY_MS || (!isNewStage && now < next))) return;
      [next, shown] = [now + PROGRESS_INTERVAL_MS, true];
      stderr.write(CLEAR_LINE + text.replace(/\p{Cc}/gu, " ").slice(0, (stderr.columns || 80) - 1));
    });
  } finally {
    if (shown) stderr.write(CLEAR_LINE);
  }
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length > 0) process.stderr.write(`${diagnostics.map(formatDiagnostic).join("\n")}\n`);
}

/** Shows why a command failed. Only a bug of ours gets a stack. */
export function reportFailure(error: unknown): void {
  process.exitCode = EXIT.failed;
  if (error instanceof SpecsmithError) printDiagnostics(error.diagnostics);
  else console.error("specsmith met a bug of its own. Please report it, with the input if you can.\n", error);
}

/** Makes the command fail if its result is lost. A reader that leaves early, such as `head`, changes nothing. */
export function guardOutput(): void {
  const { stdout, stderr } = process;
  // Node takes a short write to a file for a whole one, as when the disk fills up part of the way through.
  if (fstatSync(stdout.fd).isFile()) {
    stdout._write = (chunk: Buffer, _encoding, done): void => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  stderr.on("error", () => {});
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    const message = `Standard output cannot be written: ${messageOf(error)}.`;
    reportFailure(new SpecsmithError({ code: "unwritable", message, fix: "Send it to a disk with room." }));
    process.exit();
  });
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
