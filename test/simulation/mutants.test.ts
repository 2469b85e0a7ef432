// The simulation can fail: each fault below, most of them from 0.1.0, is put into a copy of the plugin, and must be found.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bareScratch, root } from "../support/paths";
import { bundleSearch } from "./bundle.mjs";
import { replay } from "./history/play";
import { RULES } from "./rules/verdict";
import { ENGINES } from "./search";

const RUNTIME = join(root, "generator/runtime/rest");

const MUTANTS = [
  {
    fault: "a change that the server ignores is taken for a respelling",
    rule: RULES.true,
    file: "lifecycle/verdict.ts",
    right: "if (!satisfies(now, want, node,",
    wrong: "if (moved && !satisfies(now, want, node,",
  },
  {
    fault: "the delete of an old resource destroys the object that an import or a rename has taken over",
    rule: RULES.own,
    file: "lifecycle/delete.ts",
    right: "successorOf(context, state)",
    wrong: "undefined",
  },
  {
    fault: "a DELETE that answers 200 and does nothing counts as done",
    rule: RULES.gone,
    file: "lifecycle/delete.ts",
    right: ": assertDeleted(context, state, slow)",
    wrong: ": undefined",
  },
  {
    fault: "an output that repeats a secret in another encoding is stored as plain text",
    rule: RULES.secret,
    file: "pulumi/secrets.ts",
    right: "this.#own.reveals(text)",
    wrong: "false",
  },
  {
    fault: "an apply returns the server's spelling of what was planned",
    rule: RULES.sound,
    engine: "terraform",
    file: "terraform/outputs.ts",
    right: "return isUnknown(planned)",
    wrong: "return planned !== null",
  },
];

async function searchWith({ file, right, wrong }) {
  const path = join(RUNTIME, file);
  const parts = readFileSync(path, "utf8").split(right);
  expect(parts.length - 1, `places in ${file} with ${right}`).toBe(1);
  const mutation = {
    name: "mutation",
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.ts$/ }, (loaded) =>
        loaded.path === path ? { contents: parts.join(wrong), loader: "ts" } : undefined,
      ),
  };
  return createRequire(import.meta.url)(await bundleSearch(bareScratch(), [mutation])).search;
}

test.for(MUTANTS)("finds that $fault", async (mutant) => {
  const [search, { engine = "pulumi" }] = [await searchWith(mutant), mutant];
  const { failures } = await search({ seed: 0, runs: 2000, engine });
  const [found] = failures;
  expect(found?.violation.rule, found?.report).toBe(mutant.rule);
  expect(found.steps.length, found.report).toBeLessThanOrEqual(8);
  // The real plugin passes the same steps, so the fault is what was found.
  const { violation } = await replay(found, ENGINES[engine]);
  expect(violation).toBeUndefined();
});
