// A case is a folder. `command.txt` holds the arguments of `specsmith generate`, run within `input/`;
// `expected/` holds the package, and `warnings.txt` what the run said. `npm run test:accept` rewrites the last two.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { exportMismatches } from "../support/package-checks";
import { readTree, root, scratch, writeTree } from "../support/paths";
import { generate } from "../support/run";
import { typecheck } from "../support/typecheck";

const golden = join(root, "test/golden");
const cases = readdirSync(golden, { withFileTypes: true }).filter(
  (entry) => entry.isDirectory() && entry.name !== "__snapshots__",
);

test.for(cases.map(({ name }) => name))("%s", async (name) => {
  const folder = join(golden, name);
  const out = join(scratch(), "sdk");
  const args = readFileSync(join(folder, "command.txt"), "utf8").trim().split(/\s+/);
  const { stderr } = await generate([...args, "--out", out], { cwd: join(folder, "input") });
  // The run-time code is the same in every package and has tests of its own. The manifest still lists its paths.
  const actual = Object.fromEntries(
    Object.entries(readTree(out)).filter(([path]) => !path.startsWith("_runtime/")),
  );

  if (inject("acceptGoldens")) {
    rmSync(join(folder, "expected"), { recursive: true, force: true });
    writeTree(join(folder, "expected"), actual);
    writeTree(folder, { "warnings.txt": stderr });
  }
  const expected = readTree(join(folder, "expected"));
  expect(Object.keys(actual)).toEqual(Object.keys(expected));
  for (const path of Object.keys(expected)) expect.soft(actual[path], path).toBe(expected[path]);
  expect(stderr).toBe(readFileSync(join(folder, "warnings.txt"), "utf8"));
  expect(await exportMismatches(out)).toEqual([]);
  expect(await typecheck(out)).toEqual([]);
});
