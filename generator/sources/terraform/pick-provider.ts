import {
  asObject,
  asString,
  descend,
  rootTrail,
  type JsonObject,
  type SourceDocument,
  type Trail,
} from "../../load/document.js";
import { SpecsmithError } from "../../model/diagnostics.js";
import {
  parseProviderAddress,
  providerSource,
  PUBLIC_REGISTRIES,
  type ProviderAddress,
} from "../../model/terraform.js";
import type { SourceContext } from "../source.js";
import { expectObject } from "./expect.js";

export interface PickedProvider {
  readonly address: ProviderAddress;
  readonly schema: JsonObject;
  readonly trail: Trail;
}

const isPublic = (host = ""): boolean => PUBLIC_REGISTRIES.includes(host);

function providersIn({ file, value }: SourceDocument): PickedProvider[] {
  const root = asObject(value);
  const schemas = rootTrail(file, "/provider_schemas");
  return Object.entries(expectObject(root.provider_schemas, schemas)).map(([key, schema]) => {
    // Terraform's own dump has no versions. CDKTF's adds them under this key, and so does ours.
    const version = asString(asObject(root.provider_versions)[key]);
    const trail = descend(schemas, key);
    const address = parseProviderAddress(version ? `${key}@${version}` : key, file);
    return { address, schema: expectObject(schema, trail), trail };
  });
}

function matches(wanted: ProviderAddress, found: ProviderAddress): boolean {
  const sameHost = wanted.host === found.host || (isPublic(wanted.host) && isPublic(found.host));
  return (
    wanted.name === found.name &&
    (wanted.namespace === undefined || wanted.namespace === found.namespace) &&
    (wanted.host === undefined || sameHost)
  );
}

/** The one provider that the package is for, with its version where the file or the user states it. */
export function pickProvider(documents: readonly SourceDocument[], context: SourceContext): PickedProvider {
  const wanted = context.provider === undefined ? undefined : parseProviderAddress(context.provider);
  const file = documents.map((document) => document.file).join(", ");
  const all = documents.flatMap(providersIn);
  const [picked, ...others] = all.filter(({ address }) => !wanted || matches(wanted, address));
  if (!picked || others.length > 0) {
    const names = all.map(({ address }) => providerSource(address)).join(", ") || "no provider";
    throw new SpecsmithError({
      code: "provider-choice",
      file,
      message: `A package is for one provider${wanted ? `, ${providerSource(wanted)},` : ","} and the input holds ${names}.`,
      fix:
        all.length === 0
          ? "Run `terraform init` in a folder that requires the provider, then dump the schema again."
          : "Give one schema for it, and pick it with --provider NAMESPACE/NAME@VERSION.",
    });
  }

  const { host, namespace, name, version = wanted?.version } = picked.address;
  if (wanted?.version !== undefined && wanted.version !== version) {
    throw new SpecsmithError({
      code: "provider-version",
      file,
      message: `This is the schema of version ${version}, but --provider asks for ${wanted.version}.`,
      fix: "Change the version, or leave the file out to have the schema fetched.",
    });
  }
  if (version === undefined) {
    context.diagnostics.warn({
      code: "provider-version",
      file,
      message: "The schema does not say which release it is from, so stacks will not pin the provider.",
      fix: `State it with --provider ${providerSource({ namespace, name })}@VERSION.`,
    });
  }
  const statedHost = wanted?.host ?? (isPublic(host) ? undefined : host);
  return { ...picked, address: { host: statedHost, namespace, name, version } };
}
