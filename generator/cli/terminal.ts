import { formatDiagnostic, SpecsmithError, type Diagnostic } from "../model/diagnostics.js";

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

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
