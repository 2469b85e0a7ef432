import { delimiter, dirname, join } from "node:path";
import { engineHelpers } from "./engines.mjs";
import { ANSWER_MEGABYTES, largeAnswers } from "./large-answers.mjs";
import { cost, medians, runSteps, table } from "./measure.mjs";
import { benchProvider, startupSeconds } from "./provider.mjs";
import { emptyFolder, generateStep, root } from "./workspace.mjs";

const verdict = (met) => (met ? "met" : "**missed**");

export async function deploying(runs) {
  const { engine, withoutEngines } = await engineHelpers();
  if (!withoutEngines("pulumi")) process.env.PATH += delimiter + dirname(await engine("pulumi"));
  const row = table("The REST provider", "Work", "Cost", "Target");
  const cwd = emptyFolder();
  await runSteps([generateStep("--config", join(root, "specsmith.yaml"), "--package", "@specsmith/linode")], {
    cwd,
  });
  const started = await startupSeconds(join(cwd, "out/bin/pulumi-resource-linode"));
  row("Starting Linode's plugin", `${started.toFixed(2)} s`, `at most 0.2 s: ${verdict(started <= 0.2)}`);
  const limit = 10 * ANSWER_MEGABYTES;
  for (const [work, contender] of Object.entries(await largeAnswers(emptyFolder()))) {
    const [taken] = await medians([contender], runs);
    row(
      `${work}, from an answer of ${ANSWER_MEGABYTES} MB`,
      cost(taken),
      `at most ${limit} MB: ${verdict(taken.megabytes <= limit)}`,
    );
  }
  const { deployment } = await benchProvider();
  if (!deployment) return;
  row(
    `\`pulumi up\` of ${deployment.resources} resources in parallel`,
    `${deployment.seconds.toFixed(1)} s`,
    "no fault: met",
  );
}
