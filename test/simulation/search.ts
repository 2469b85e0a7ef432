import { PulumiEngine } from "./engines/pulumi";
import { TerraformEngine } from "./engines/terraform";
import { playSeed } from "./history/play";
import { reportOf } from "./history/report";
import { shrink } from "./history/shrink";

export const ENGINES = {
  pulumi: (api) => new PulumiEngine(api),
  terraform: (api, mix) => new TerraformEngine(api, mix),
};

/**
 * Plays the histories with seeds from `seed` on, and stops at `limit` failures. Each failure is shrunk, and has
 * a `report`. `tally` counts the runs by outcome, and the histories by quirk.
 */
export async function search({ seed, runs, limit = 1, engine = "pulumi" }) {
  const newEngine = ENGINES[engine];
  const [failures, tally] = [[], {}];
  for (let next = seed; next < seed + runs && failures.length < limit; next++) {
    const history = await playSeed(next, newEngine);
    const counts = [
      ["histories", 1],
      ...Object.entries(history.tally),
      ...history.quirks.map((quirk) => [quirk, 1]),
    ];
    for (const [event, count] of counts) tally[event] = (tally[event] ?? 0) + count;
    if (!history.violation) continue;
    const smallest = await shrink(history, newEngine);
    failures.push({ ...smallest, report: reportOf(smallest, engine) });
  }
  return { failures, tally };
}
