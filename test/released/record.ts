// Writes recorded/ with a built checkout of 0.1.0 (commit 1c6ec83):
//   RELEASE=path/to/checkout npx vitest run --config test/released/record.config.ts && npm run format
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../support/paths";
import { pulumiStack } from "../support/pulumi-engine";
import { mustRun } from "../support/run";
import { DOCUMENT, OVERRIDES, recordingPath, URL_MARK } from "./recording";
import { acmeServer } from "./server";
import { STACKS } from "./stacks";

const folder = join(scratch(), "acme");
const cli = resolve(process.env.RELEASE, "dist/cli.cjs");
await mustRun(process.execPath, [cli, "generate", DOCUMENT, "--overrides", OVERRIDES, "--out", folder]);
const acme = createRequire(import.meta.url)(folder);

/** The engine notes where in the program each resource was made, by this machine's paths. */
const withoutPaths = (key, value) => (key === "sourcePosition" || key === "stackTrace" ? undefined : value);

test.for(Object.keys(STACKS))("records %s", async (name) => {
  const { program, objects = {}, history = ({ up }) => up() } = STACKS[name];
  const { url } = await acmeServer(objects);
  const stack = await pulumiStack({ plugins: { acme: folder }, config: { "acme:url": url } });
  const up = (edits = {}) => stack.up(() => program(acme, edits));
  await history({ up, refresh: stack.refresh, objects });

  const state = JSON.parse(await stack.cli("stack", "export", "--show-secrets"));
  const { changes } = await stack.preview(() => program(acme, {}));
  const text = JSON.stringify({ preview: changes, objects, state }, withoutPaths, 2).replaceAll(
    url,
    URL_MARK,
  );
  expect(text).not.toContain(process.env.SPECSMITH_SCRATCH);
  writeFileSync(recordingPath(name), `${text}\n`);
});
