// Plays RUNS histories from SEED on under ENGINE, in SHARDS processes, and prints up to FAILURES failures for each.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleSearch } from "./bundle.mjs";

const setting = (name, fallback) => Number(process.env[name] ?? fallback);
const [seed, runs] = [setting("SEED", 0), setting("RUNS", 100_000)];

async function playShard(bundle) {
  const { search } = createRequire(import.meta.url)(bundle);
  const { failures, tally } = await search({
    seed,
    runs,
    limit: setting("FAILURES", 1),
    engine: process.env.ENGINE,
  });
  for (const { report } of failures) console.log(`${report}\n`);
  console.log(`From seed ${seed}: ${tally.histories} histories, ${failures.length} failed.`);
  return failures.length === 0;
}

async function playAll() {
  const folder = mkdtempSync(join(tmpdir(), "specsmith-simulation-"));
  try {
    const outfile = await bundleSearch(folder);
    const share = Math.ceil(runs / setting("SHARDS", availableParallelism()));
    const execArgv = ["--max-semi-space-size=64"];
    const exits = [];
    for (let done = 0; done < runs; done += share) {
      const env = { ...process.env, SEED: seed + done, RUNS: Math.min(share, runs - done) };
      exits.push(once(fork(fileURLToPath(import.meta.url), [outfile], { env, execArgv }), "exit"));
    }
    return (await Promise.all(exits)).every(([code]) => code === 0);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

process.exitCode = (await (process.argv[2] ? playShard(process.argv[2]) : playAll())) ? 0 : 1;
