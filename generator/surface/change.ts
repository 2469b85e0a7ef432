export type Side = "input" | "output";

/** One difference between two SDKs. docs/upgrading.md gives the rules. */
export interface Change {
  readonly kind: "added" | "removed" | "changed" | "deprecated";
  readonly subject: "resource" | "function" | "value" | "type" | Side;
  /** As a program writes it, with `[]` for any element of a list and `[*]` for any value of a map. */
  readonly path: string;
  readonly breaking: boolean;
  /** What happened, in a few words. */
  readonly detail: string;
  /** The type before and after, where the subject is an input or an output. */
  readonly before?: string;
  readonly after?: string;
  /** The other paths at which a shared type shows the same change. */
  readonly alsoAt: readonly string[];
  /** Whether there are still more paths, within resources that are already listed. */
  readonly morePaths: boolean;
  /** Every resource, function or value that has the change. */
  readonly affects: readonly string[];
}

export interface DiffReport {
  readonly formatVersion: 1;
  readonly old: string;
  readonly new: string;
  readonly breaking: boolean;
  readonly bump: "major" | "minor" | "none";
  /** Breaking changes first, then by path. */
  readonly changes: readonly Change[];
}

/** A change whose `path` starts at the type that holds it. */
export type Finding = Omit<Change, "alsoAt" | "morePaths" | "affects">;
