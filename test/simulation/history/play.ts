// A history is `{ seed, quirks, steps }`. `newEngine(api, mix)` gives the engine that it is played on.
import { mixOf } from "../api/mix";
import { randomQuirks } from "../api/quirks";
import { Random } from "../random";
import { Chooser } from "./choices";
import { takeStep } from "./steps";
import { World } from "./world";

/** Neighbouring seeds share a mix, as generating its provider costs more than a history. */
const HISTORIES_PER_MIX = 12;

async function play({ seed, quirks }, newEngine, stepsFor) {
  const mix = mixOf(quirks);
  const world = new World({ mix, engine: newEngine(mix.api, mix), seed });
  const steps = [];
  for (const step of stepsFor(world)) {
    steps.push(step);
    await takeStep(world, step);
    if (world.verdict.violation || world.verdict.abandoned) break;
  }
  return { seed, quirks, steps, violation: world.verdict.violation, log: world.log, tally: world.tally };
}

export function playSeed(seed, newEngine) {
  const quirks = randomQuirks(new Random(-1 - Math.floor(seed / HISTORIES_PER_MIX)));
  return play({ seed, quirks }, newEngine, (world) => new Chooser(world, new Random(seed)).steps());
}

export function replay(history, newEngine) {
  return play(history, newEngine, () => history.steps);
}
