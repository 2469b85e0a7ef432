import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import {
  parseProviderAddress,
  providerSource,
  PUBLIC_REGISTRIES,
  type ProviderAddress,
} from "../model/terraform.js";
import { isOffline, readCached, writeCached } from "./cache.js";
import { asObject, type SourceDocument } from "./document.js";
import { LIMITS } from "./limits.js";

/** The folders that the user's Terraform configuration names as filesystem mirrors. */
function mirrorFolders(): string[] {
  const file = process.env.TF_CLI_CONFIG_FILE;
  const text = file && existsSync(file) ? readFileSync(file, "utf8") : "";
  const paths = text.matchAll(/^[^#\n]*?\bfilesystem_mirror\s*\{[^}]*?\bpath\s*=\s*"([^"]+)"/gm);
  return [...paths].map(([, path = ""]) => resolve(path));
}

/** Terraform and OpenTofu assume different hosts, and a mirror files a provider under only one of them. */
function sourceIn(mirrors: readonly string[], address: ProviderAddress): string {
  const { namespace = "hashicorp", name } = address;
  const mirrored = (host: string): boolean =>
    mirrors.some((folder) => existsSync(join(folder, host, namespace, name)));
  return providerSource({ host: address.host ?? PUBLIC_REGISTRIES.find(mirrored), namespace, name });
}

async function runEngine(args: readonly string[], cwd: string): Promise<string> {
  const { TERRAFORM_BINARY_NAME: chosen } = process.env;
  const programs = chosen ? [chosen] : ["terraform", "tofu"];
  const env = { ...process.env, CHECKPOINT_DISABLE: "1", TF_DATA_DIR: join(cwd, ".terraform") };
  const limits = { maxBuffer: LIMITS.fileBytes, timeout: LIMITS.downloadSeconds * 1000 };
  for (const program of programs) {
    try {
      return (await promisify(execFile)(program, args, { cwd, env, ...limits })).stdout;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
  throw new Error(`There is no ${programs.join(" or ")} on PATH.`);
}

/** Installs the provider in a folder of its own, and returns its schema as JSON text, with its version. */
async function dumpSchema(address: ProviderAddress): Promise<string> {
  const mirrors = mirrorFolders();
  if (isOffline() && mirrors.length === 0) {
    throw new Error("SPECSMITH_OFFLINE is set, and TF_CLI_CONFIG_FILE names no filesystem mirror.");
  }
  const folder = mkdtempSync(join(tmpdir(), "specsmith-provider-"));
  try {
    const requirement = { source: sourceIn(mirrors, address), version: address.version };
    const configuration = { terraform: { required_providers: { [address.name]: requirement } } };
    writeFileSync(join(folder, "main.tf.json"), JSON.stringify(configuration));
    // With -plugin-dir, Terraform looks nowhere else.
    const places = isOffline() ? mirrors.map((mirror) => `-plugin-dir=${mirror}`) : [];
    await runEngine(["init", "-input=false", "-no-color", ...places], folder);
    const schema = asObject(JSON.parse(await runEngine(["providers", "schema", "-json"], folder)));
    const { provider_selections } = asObject(JSON.parse(await runEngine(["version", "-json"], folder)));
    return JSON.stringify({ ...schema, provider_versions: provider_selections });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The schema of the provider that `--provider` names. That of an exact version is cached. */
export async function loadProviderSchema(spec: string): Promise<SourceDocument> {
  const address = parseProviderAddress(spec);
  const key = address.version && `terraform:${providerSource(address)}@${address.version}`;
  let text = key && readCached(key)?.toString();
  if (!text) {
    text = await dumpSchema(address).catch((error: unknown) => {
      throw new SpecsmithError({
        code: "unavailable",
        file: spec,
        message: `The provider's schema could not be read. ${messageOf(error).trim()}`,
        fix: "Check the name and version, or give the output of `terraform providers schema -json` as an input.",
      });
    });
    if (key) writeCached(key, text);
  }
  return { file: spec, origin: `Terraform provider ${spec}`, value: JSON.parse(text) };
}
