/** For files that a deployment can do without: a failure of the disk costs the file, and nothing else. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
