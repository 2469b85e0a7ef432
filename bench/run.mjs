// npm run bench [-- SECTION...] [--runs N]. docs/performance.md holds the method and the current figures.
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { deploying } from "./deploying.mjs";
import { elsewhere } from "./elsewhere.mjs";
import { generating } from "./generating.mjs";
import { scaling } from "./scaling.mjs";
import { terraform } from "./terraform.mjs";
import { using } from "./using.mjs";
import { clearWork, installPeers, shared } from "./workspace.mjs";

const SECTIONS = { generating, using, scaling, elsewhere, deploying, terraform };
const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "5" } },
  allowPositionals: true,
});
const chosen = positionals.length > 0 ? positionals : Object.keys(SECTIONS);

if (chosen.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  process.exit(2);
}
if (!existsSync(shared("specs"))) {
  console.error(
    "The benchmark reads third-party documents from ../shared, which is absent. See docs/contributing.md.",
  );
  process.exit(2);
}

// A peer runs terraform where it finds one, which would otherwise ask HashiCorp for news.
process.env.CHECKPOINT_DISABLE = "1";
installPeers();
console.log(
  `Medians of ${values.runs} runs on ${cpus().length} cores (${cpus()[0].model}), Node ${process.version}.`,
);
for (const name of chosen) {
  await SECTIONS[name](Number(values.runs));
  clearWork();
}
