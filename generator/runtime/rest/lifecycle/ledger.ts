/** Small notes that outlive a process on this machine. Any of them may be missing. */
export interface Ledger {
  get(key: string): string | undefined;
  set(key: string, value: string): void;
  delete(key: string): void;
}
