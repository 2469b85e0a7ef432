import { delimiter, dirname, join } from "node:path";
import { engineHelpers } from "./engines.mjs";
import { runSteps, table } from "./measure.mjs";
import { benchProvider, startupSeconds } from "./provider.mjs";
import { emptyFolder, generateStep, root } from "./workspace.mjs";

export async function deploying() {
  const { engine, withoutEngines } = await engineHelpers();
  if (!withoutEngines("pulumi")) process.env.PATH += delimiter + dirname(await engine("pulumi"));
  const row = table("The REST provider", "Work", "Time", "Target");
  const cwd = emptyFolder();
  await runSteps([generateStep("--config", join(root, "specsmith.yaml"), "--package", "@specsmith/linode")], {
    cwd,
  });
  // The plugin's dependencies are among this project's own.
  process.env.NODE_PATH = join(root, "node_modules");
  const started = await startupSeconds(join(cwd, "out/bin/pulumi-resource-linode"));
  row(
    "Starting Linode's plugin",
    `${started.toFixed(2)} s`,
    `under 0.5 s: ${started < 0.5 ? "met" : "**missed**"}`,
  );
  const { deployment } = await benchProvider();
  if (!deployment) return;
  row(
    `\`pulumi up\` of ${deployment.resources} resources in parallel`,
    `${deployment.seconds.toFixed(1)} s`,
    "no fault: met",
  );
}
