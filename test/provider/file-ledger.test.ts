import { createHash } from "node:crypto";
import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FileLedger } from "../../generator/runtime/rest/lifecycle/file-ledger";
import { scratch, writeTree } from "../support/paths";

const KEY = "../a key/with anything";
const NAME = createHash("sha256").update(KEY).digest("hex");

test("a note is one private file, which another process reads, replaces and removes", () => {
  const home = join(scratch(), "new");
  const [one, other, folder] = [
    new FileLedger(() => home),
    new FileLedger(() => home),
    join(home, "specsmith"),
  ];
  expect(other.get(KEY)).toBeUndefined();
  for (const note of ["first", "a longer one", "short", ""]) {
    one.set(KEY, note);
    expect(other.get(KEY)).toBe(note);
  }
  expect(readdirSync(folder)).toEqual([NAME]);
  expect(statSync(join(folder, NAME)).mode & 0o777).toBe(0o600);
  other.delete(KEY);
  expect([one.get(KEY), readdirSync(folder)]).toEqual([undefined, []]);
});

test("a note that was cut short is missing", () => {
  const home = scratch();
  const ledger = new FileLedger(() => home);
  ledger.set(KEY, "a note");
  truncateSync(join(home, "specsmith", NAME), 3);
  expect(ledger.get(KEY)).toBeUndefined();
});

test.each([{ specsmith: "a file" }, { [`specsmith/${NAME}/inner`]: "" }])(
  "with %j in the way, notes are missing and nothing fails",
  (tree) => {
    const home = writeTree(scratch(), tree);
    const ledger = new FileLedger(() => home);
    ledger.set(KEY, "a note");
    expect(ledger.get(KEY)).toBeUndefined();
    ledger.delete(KEY);
  },
);
