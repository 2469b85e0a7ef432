import { createHash } from "node:crypto";
import { closeSync, constants, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "./attempt.js";
import type { Ledger } from "./ledger.js";

/** Ends a whole note. One that a crash of the machine cut short counts as missing, and what follows is an earlier one's. */
const END = "\n";
/** To truncate a file, or rename another over it, makes ext4 flush it, which takes longer than to plan a resource. */
const IN_PLACE = constants.O_WRONLY | constants.O_CREAT;

/** Notes in a folder. Each is a file of its own, so that processes need no lock. */
export class FileLedger implements Ledger {
  readonly #folder: () => string;

  /** `folder` may throw, as where a user has no home. */
  constructor(folder: () => string) {
    this.#folder = folder;
  }

  get(key: string): string | undefined {
    const text = attempt(() => readFileSync(this.#fileOf(key), "utf8"));
    return text?.includes(END) ? text.slice(0, text.indexOf(END)) : undefined;
  }

  /** `value` is one line. */
  set(key: string, value: string): void {
    try {
      const file = this.#fileOf(key);
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      const descriptor = openSync(file, IN_PLACE, 0o600);
      try {
        writeFileSync(descriptor, value + END);
      } finally {
        closeSync(descriptor);
      }
    } catch {
      // The earlier note is no longer true.
      this.delete(key);
    }
  }

  delete(key: string): void {
    attempt(() => rmSync(this.#fileOf(key), { force: true }));
  }

  #fileOf(key: string): string {
    const name = createHash("sha256").update(key).digest("hex");
    return join(this.#folder(), "specsmith", name);
  }
}
