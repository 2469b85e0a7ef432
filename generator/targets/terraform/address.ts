import { createHash } from "node:crypto";
import { SpecsmithError } from "../../model/diagnostics.js";
import type { ProviderAddress } from "../../model/terraform.js";
import type { OutputFile } from "../../output/file.js";

/** No registry can ever have a host under `.invalid` (RFC 2606), so nobody else's provider can be installed for it. */
const DEFAULT_PREFIX = "specsmith.invalid/local";
const PART = "[a-z0-9]+(?:-[a-z0-9]+)*";
const SOURCE = new RegExp(`^(${PART}(?:\\.${PART})+)/(${PART})/(?!terraform-)(${PART})$`);

export type Source = Required<Omit<ProviderAddress, "version">>;

export function sourceOf(name: string, chosen: string | undefined): Source {
  const text = chosen?.toLowerCase() ?? `${DEFAULT_PREFIX}/${name}`;
  const [, host, namespace, type] = SOURCE.exec(text) ?? [];
  if (host && namespace && type) return { host, namespace, name: type };
  throw new SpecsmithError({
    code: "provider-address",
    message: `"${text}" cannot be a provider's source address.`,
    fix: 'Give --provider-source as HOST/NAMESPACE/NAME, in letters, digits and single hyphens. NAME cannot start with "terraform-".',
  });
}

/** A lock file refuses new bytes under an old version, so the patch number is a digest of them. */
export function versionOf(files: readonly OutputFile[], packageVersion: string): string {
  const hash = createHash("sha256");
  for (const { path, content } of files) hash.update(`${path}\0`).update(content).update("\0");
  const [major, minor] = packageVersion.split(".").map(Number);
  return `${major}.${minor}.${hash.digest().readUInt32BE() >>> 1}`;
}
