import { createHash } from "node:crypto";
import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { FileLedger } from "../../generator/runtime/rest/pulumi/file-ledger";
import { scratch, writeTree } from "../support/paths";

const KEY = "../a key/with anything";
const NAME = createHash("sha256").update(KEY).digest("hex");

test("a note is one private file, which another process reads, replaces and removes", () => {
  const env = { PULUMI_HOME: join(scratch(), "new") };
  const [one, other, folder] = [new FileLedger(env), new FileLedger(env), join(env.PULUMI_HOME, "specsmith")];
  expect(other.get(KEY)).toBeUndefined();
  for (const note of ["first\n", ""]) {
    one.set(KEY, note);
    expect(other.get(KEY)).toBe(note);
  }
  expect(readdirSync(folder)).toEqual([NAME]);
  expect(statSync(join(folder, NAME)).mode & 0o777).toBe(0o600);
  other.delete(KEY);
  expect([one.get(KEY), readdirSync(folder)]).toEqual([undefined, []]);
});

test("the default home is ~/.pulumi, and a note that was cut short is missing", () => {
  const home = scratch();
  vi.stubEnv("HOME", home);
  onTestFinished(() => vi.unstubAllEnvs());
  const ledger = new FileLedger({});
  ledger.set(KEY, "a note");
  truncateSync(join(home, ".pulumi/specsmith", NAME), 3);
  expect(ledger.get(KEY)).toBeUndefined();
});

test.each([{ specsmith: "a file" }, { [`specsmith/${NAME}/inner`]: "" }])(
  "with %j in the way, notes are missing and nothing fails",
  (tree) => {
    const ledger = new FileLedger({ PULUMI_HOME: writeTree(scratch(), tree) });
    ledger.set(KEY, "a note");
    expect(ledger.get(KEY)).toBeUndefined();
    ledger.delete(KEY);
  },
);
