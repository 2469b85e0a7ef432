import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "./attempt.js";
import type { Ledger } from "./ledger.js";

/** Ends a whole note, so that one cut short by a crash of the machine counts as missing. */
const END = "\n";

/** Notes in a folder. Each is a file of its own, so that processes need no lock. */
export class FileLedger implements Ledger {
  readonly #folder: () => string;

  /** `folder` may throw, as where a user has no home. */
  constructor(folder: () => string) {
    this.#folder = folder;
  }

  get(key: string): string | undefined {
    const text = attempt(() => readFileSync(this.#fileOf(key), "utf8"));
    return text?.endsWith(END) ? text.slice(0, -END.length) : undefined;
  }

  set(key: string, value: string): void {
    attempt(() => {
      const file = this.#fileOf(key);
      const draft = `${file}.${randomUUID()}`;
      try {
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
        writeFileSync(draft, value + END, { mode: 0o600, flag: "wx" });
        renameSync(draft, file);
      } catch {
        // The earlier note is no longer true.
        this.delete(key);
        rmSync(draft, { force: true });
      }
    });
  }

  delete(key: string): void {
    attempt(() => rmSync(this.#fileOf(key), { force: true }));
  }

  #fileOf(key: string): string {
    const name = createHash("sha256").update(key).digest("hex");
    return join(this.#folder(), "specsmith", name);
  }
}
