/** A step that the user can take in the engine. Each engine puts it in its own words. */
export type Advice =
  | { readonly code: "set-url" | "timeout" | "refresh" | "find-and-import" | "forget" | "one-holder" }
  | { readonly code: "import"; readonly id: string }
  | { readonly code: "allow-replacement"; readonly fields: readonly string[] }
  | { readonly code: "same-name" };

/** An entry for the overrides file, and when it is the right one. */
export interface Override {
  /** Completes "If ...". */
  readonly when: string;
  readonly yaml: string;
}

export interface Remedy {
  readonly advice?: Advice;
  readonly override?: Override;
}

/** A failure whose cause is known, with the way forward. */
export class Refusal extends Error {
  readonly remedy: Remedy;

  constructor(message: string, remedy: Remedy = {}, cause?: unknown) {
    super(message, { cause });
    this.remedy = remedy;
  }
}

/** The remedies of an error and of its causes. The outermost of each kind stands. */
export function remedyOf(error: unknown): Remedy {
  if (!(error instanceof Error)) return {};
  const [own, inner] = [error instanceof Refusal ? error.remedy : {}, remedyOf(error.cause)];
  return { advice: own.advice ?? inner.advice, override: own.override ?? inner.override };
}
