import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { root } from "./paths";
import { mustRun } from "./run";

/**
 * Runs a program (.ts, .cjs or .mjs) under Pulumi's mocks, in a process of its own. Returns
 * `{ resources: [{ type, name, version, inputs, aliases, secrets, id? }], calls, warnings, printed }`.
 * Inputs are as on the wire, so a secret is a signed object with a `value`.
 */
export async function underMocks(program, options) {
  let file = program;
  if (program.endsWith(".ts")) {
    file = program.replace(/\.ts$/, ".run.cjs");
    writeFileSync(
      file,
      (await transform(readFileSync(program, "utf8"), { loader: "ts", format: "cjs" })).code,
    );
  }
  const { stdout } = await mustRun(
    process.execPath,
    [join(root, "test/support/mock-monitor.cjs"), file],
    options,
  );
  const end = stdout.lastIndexOf("\n");
  return { ...JSON.parse(stdout.slice(end)), printed: stdout.slice(0, end).trim() };
}

export const secret = (value) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  value,
});
