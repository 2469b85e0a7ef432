// Writes schemas/terraform/NAME-VERSION.snapshot.json: the structure of a provider's schema, with none of its text.
// Usage: node scripts/snapshot-terraform.mjs kubernetes 2.37.1    (needs micromamba)
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [name, version] = process.argv.slice(2);
const source = `registry.terraform.io/hashicorp/${name}`;
const TEXT_KEYS = new Set(["description", "description_kind", "summary", "deprecation_message"]);

function dumpFromCondaForge(cwd) {
  const run = (program, ...args) =>
    execFileSync(program, args, {
      cwd,
      env: { ...process.env, CHECKPOINT_DISABLE: "1" },
      maxBuffer: 2 ** 30,
    });
  const prefix = join(cwd, "conda");
  const packages = ["opentofu=1.11.5", `terraform-provider-${name}=${version}`];
  run(
    "micromamba",
    "create",
    "-y",
    "-q",
    "-p",
    prefix,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  );
  const configuration = { terraform: { required_providers: { [name]: { source, version } } } };
  writeFileSync(join(cwd, "main.tf.json"), JSON.stringify(configuration));
  run(join(prefix, "bin/tofu"), "init", `-plugin-dir=${join(prefix, "plugins")}`);
  return run(join(prefix, "bin/tofu"), "providers", "schema", "-json").toString();
}

// An attribute may itself be called "description". Its value is an object, or a type within an object type.
function withoutText(value, holdsTypes = false) {
  if (typeof value !== "object" || value === null || holdsTypes) return value;
  if (Array.isArray(value)) return value.map((item) => withoutText(item));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, child]) => !(TEXT_KEYS.has(key) && typeof child === "string"))
      .map(([key, child]) => [key, withoutText(child, Array.isArray(child) && key.endsWith("type"))]),
  );
}

/** A line for each resource, so that a new version gives a readable diff. */
function print(value, depth = 0) {
  if (depth === 4 || typeof value !== "object") return JSON.stringify(value);
  const lines = Object.entries(value).map(
    ([key, child]) => `${JSON.stringify(key)}:${print(child, depth + 1)}`,
  );
  return `{\n${lines.join(",\n")}\n}`;
}

const folder = mkdtempSync(join(tmpdir(), "specsmith-snapshot-"));
try {
  const schema = withoutText(JSON.parse(dumpFromCondaForge(folder)));
  const file = new URL(`../schemas/terraform/${name}-${version}.snapshot.json`, import.meta.url);
  writeFileSync(file, `${print({ provider_versions: { [source]: version }, ...schema })}\n`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
