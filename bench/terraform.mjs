// A generated provider beside HashiCorp's own, on one real Vault.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { engineHelpers } from "./engines.mjs";
import { cost, medians, runSteps, table } from "./measure.mjs";
import { emptyFolder, generateStep, ours, root } from "./workspace.mjs";

const PEER = "vault=5.9.0";
const COUNTS = [1, 200];

/** Linux's high-water mark for each provider process below `folder`, read while it runs. */
function watchProviders(folder) {
  let kilobytes = 0;
  const read = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, "utf8");
    } catch {
      return "";
    }
  };
  const timer = setInterval(() => {
    for (const pid of readdirSync("/proc").filter((name) => Number(name) > process.pid)) {
      if (read(pid, "cmdline").includes("terraform-provider-") && read(pid, "environ").includes(folder))
        kilobytes = Math.max(kilobytes, Number(/VmHWM:\s*(\d+)/.exec(read(pid, "status"))?.[1] ?? 0));
    }
  }, 50);
  return () => (clearInterval(timer), kilobytes / 1024);
}

/** Gives a contender for each command. An apply starts from nothing, and leaves what the plan then finds. */
async function contendersFor(tofu, { name, source, settings, env: own }, count) {
  const cwd = emptyFolder();
  const policy = {
    count,
    name: `${name}-${count}-\${count.index}`,
    policy: 'path "secret/*" { capabilities = ["read"] }',
  };
  const config = {
    terraform: { required_providers: { vault: { source } } },
    provider: { vault: settings },
    resource: { vault_policy: { it: policy } },
  };
  writeFileSync(join(cwd, "main.tf.json"), JSON.stringify(config));
  const env = { ...process.env, ...own, HOME: cwd, NODE_EXTRA_CA_CERTS: undefined };
  async function run(...args) {
    const peak = watchProviders(cwd);
    const { seconds } = await runSteps([[tofu, ...args]], { cwd, env });
    return { seconds, megabytes: peak() };
  }
  await run("init");
  return {
    apply: async () => (await run("destroy", "-auto-approve"), run("apply", "-auto-approve")),
    "empty plan": () => run("plan", "-detailed-exitcode"),
  };
}

const verdict = (ratio) => (ratio >= 2 ? "met" : ratio >= 1 ? "faster, but under 2x" : "**missed**");

export async function terraform(runs) {
  const { engine, mirrored, providerMirror, startVault } = await engineHelpers();
  const [tofu, vault, cwd] = [await engine("tofu"), await startVault(), emptyFolder()];
  const row = table("The Terraform provider", "Work", "specsmith", "Against", "Result", "Target");
  try {
    const overrides = join(root, "examples/vault/overrides.yaml");
    await runSteps([generateStep(vault.document, "--overrides", overrides, "--target", "terraform")], {
      cwd,
    });
    writeFileSync(
      join(cwd, "cli.rc"),
      `provider_installation {\n filesystem_mirror { path = ${JSON.stringify(join(cwd, "out/plugins"))} }\n}\n`,
    );
    const { url, token } = vault;
    const sides = [
      {
        name: "ours",
        source: "specsmith.invalid/local/vault",
        settings: { url, token },
        env: { TF_CLI_CONFIG_FILE: join(cwd, "cli.rc") },
      },
      {
        name: "theirs",
        source: mirrored("vault"),
        settings: { address: new URL(url).origin, token },
        env: await providerMirror(PEER),
      },
    ];
    for (const count of COUNTS) {
      const both = await Promise.all(sides.map((side) => contendersFor(tofu, side, count)));
      for (const command of Object.keys(both[0])) {
        const [mine, peer] = await medians(
          both.map((each) => each[command]),
          runs,
        );
        const ratio = peer.seconds / mine.seconds;
        row(
          `${command}, ${count} ${count === 1 ? "policy" : "policies"}`,
          cost(mine),
          cost(peer),
          `${ratio.toFixed(1)}x as fast`,
          verdict(ratio),
        );
      }
    }
  } finally {
    await vault.stop();
  }
  const linode = ["--config", join(root, "specsmith.yaml"), "--package", "@specsmith/linode"];
  const [provider, sdk] = await medians([ours(...linode, "--target", "terraform"), ours(...linode)], runs);
  const share = provider.seconds / sdk.seconds;
  row(
    "generating Linode's",
    cost(provider),
    cost(sdk),
    `${Math.round(100 * share)}% of the time`,
    share <= 1 ? "met" : "**missed**",
  );
}
