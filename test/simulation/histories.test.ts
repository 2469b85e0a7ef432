import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { bareScratch } from "../support/paths";
import { ALL_QUIRKS } from "./api/quirks";
import { bundleSearch } from "./bundle.mjs";
import { playSeed } from "./history/play";
import { reportOf } from "./history/report";
import { ENGINES } from "./search";

const seed = Number(process.env.SEED ?? 0);
const RUNS = { pulumi: 2000, terraform: 1000 };

test.for(Object.keys(ENGINES))(
  "%s: random histories keep the five rules, and succeed where they can",
  { timeout: 0 },
  async (engine) => {
    const runs = Number(process.env.RUNS ?? RUNS[engine]);
    const { search } = createRequire(import.meta.url)(await bundleSearch(bareScratch()));
    const { failures, tally } = await search({ seed, runs, engine });
    expect(failures.map(({ report }) => report).join("\n")).toBe("");
    if (runs < RUNS[engine]) return;

    // The histories must reach what they are meant to check.
    expect(ALL_QUIRKS.filter((quirk) => !tally[quirk])).toEqual([]);
    expect(tally["up had to succeed"]).toBeGreaterThan(runs);
    expect(tally["up failed"]).toBeGreaterThan(runs / 2);
    expect(tally["destroy had to succeed"]).toBeGreaterThan(runs / 4);
  },
);

test("a seed always gives the same history", async () => {
  const transcriptOf = async (each) => {
    const history = await playSeed(each, ENGINES.pulumi);
    return reportOf({ ...history, violation: history.violation ?? {} });
  };
  for (let each = seed; each < seed + 50; each += 5) {
    expect(await transcriptOf(each)).toBe(await transcriptOf(each));
  }
});
