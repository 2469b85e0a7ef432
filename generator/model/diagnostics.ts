export interface Place {
  /** The file, URL or other origin, as the user knows it. */
  readonly file?: string;
  /** A JSON pointer, or a line and column. */
  readonly at?: string;
}

export interface Problem extends Place {
  /** Stable, in kebab case. */
  readonly code: string;
  readonly message: string;
  /** What the user can do about it. */
  readonly fix?: string;
}

export interface Diagnostic extends Problem {
  readonly severity: "error" | "warning";
}

export function formatDiagnostic({ severity, code, file, at, message, fix }: Diagnostic): string {
  const place = [file, at].filter(Boolean).join(", at ");
  const text = `${severity}[${code}]: ${place && `${place}: `}${message}${fix ? `\n  ${fix}` : ""}`;
  // Messages quote schemas, whose control characters must not drive the terminal.
  return text.replace(/[^\P{Cc}\n]/gu, (character) => JSON.stringify(character).slice(1, -1));
}

/** A fault in the user's input or surroundings, as opposed to a bug. It is shown with no stack. */
export class SpecsmithError extends Error {
  override readonly name = "SpecsmithError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(...problems: readonly Problem[]) {
    const diagnostics = problems.map((problem): Diagnostic => ({ ...problem, severity: "error" }));
    super(diagnostics.map(formatDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

const MAX_REPORTED_ERRORS = 100;

/** Collects what a run has to say, so that the user sees every problem at once. */
export class Diagnostics {
  readonly #seen = new Map<string, Diagnostic>();

  warn(problem: Problem): void {
    this.#add({ ...problem, severity: "warning" });
  }

  error(problem: Problem): void {
    this.#add({ ...problem, severity: "error" });
  }

  /** Runs `step`, and keeps the input errors that it throws for later. */
  attempt<Result>(step: () => Result): Result | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof SpecsmithError)) throw error;
      for (const diagnostic of error.diagnostics) this.#add(diagnostic);
      return undefined;
    }
  }

  get warnings(): Diagnostic[] {
    return [...this.#seen.values()].filter(({ severity }) => severity === "warning");
  }

  /** Throws the errors so far, and forgets them: they now belong to whoever catches them. */
  throwIfFailed(): void {
    const errors = [...this.#seen.values()].filter(({ severity }) => severity === "error");
    for (const error of errors) this.#seen.delete(formatDiagnostic(error));
    if (errors.length > 0) throw new SpecsmithError(...errors.slice(0, MAX_REPORTED_ERRORS));
  }

  #add(diagnostic: Diagnostic): void {
    this.#seen.set(formatDiagnostic(diagnostic), diagnostic);
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? `${error.message}: ${error.cause.message}` : error.message;
}
