export interface OutputFile {
  /** Relative to the package root, with forward slashes. */
  readonly path: string;
  readonly content: string;
  readonly executable?: boolean;
  /** Third-party code, which is never formatted. */
  readonly verbatim?: boolean;
}

/** Files are made one at a time as they are written, so a large package is never whole in memory. */
export type OutputFiles = Iterable<OutputFile> | AsyncIterable<OutputFile>;
