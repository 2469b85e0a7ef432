import type { RestModel } from "../../model/rest.js";
import { providerSource, type ProviderAddress } from "../../model/terraform.js";
import type { ProviderSchema } from "../../model/terraform-schema.js";
import type { OutputFile } from "../../output/file.js";
import { markdownCode } from "../../print/text.js";
import type { TerraformApi } from "../../runtime/rest/terraform/blocks.js";
import { libraryFiles, runtimeFile } from "../package/indexes.js";
import { apiDescription } from "../rest/description.js";
import { jsonFile } from "../rest/json-file.js";
import { defaultOf } from "../rest/settings.js";
import type { TargetContext } from "../target.js";
import { sourceOf, versionOf } from "./address.js";
import { catalogueOf, type Catalogue } from "./catalogue.js";
import { docFiles, resourceExample, type DocsView } from "./docs.js";
import { providerSchema } from "./schema.js";

/** Each folder is whole and the same, so one lock file serves them all. */
const PLATFORMS = ["darwin_amd64", "darwin_arm64", "linux_amd64", "linux_arm64"];
const RUNTIME = "terraform-provider";

export interface BuiltProvider extends DocsView {
  readonly address: ProviderAddress;
  readonly catalogue: Catalogue;
  readonly schema: ProviderSchema;
  /** `plugins` and `docs`. */
  readonly files: Iterable<OutputFile>;
}

export function terraformApi(model: RestModel, { resources, dataSources }: Catalogue): TerraformApi {
  return {
    ...apiDescription(model, true),
    resourceTypes: resources.map(({ type }) => type),
    dataSourceTypes: dataSources.map(({ type }) => type),
  };
}

export function buildProvider(model: RestModel, context: TargetContext): BuiltProvider {
  const { render, diagnostics } = context;
  const source = sourceOf(model.name, context.providerSource);
  const { name } = source;
  const catalogue = catalogueOf(model, name, diagnostics);
  const schema = providerSchema(catalogue, model);
  const launcher = {
    path: `terraform-provider-${name}`,
    content: render("terraform/plugin", {}),
    executable: true,
  };
  const others = [
    // A package.json further up could else make an ES module of the launcher.
    jsonFile("package.json", { type: "commonjs" }, 1),
    jsonFile("api.json", terraformApi(model, catalogue), 2),
    jsonFile("schema.json", schema, 2),
    runtimeFile("terraform-launcher"),
    runtimeFile(RUNTIME),
    ...libraryFiles([RUNTIME]),
  ];
  const version = versionOf([launcher, ...others], context.version);
  const address = { ...source, version };
  const setUp = render("terraform/set-up.tf", {
    name,
    source: providerSource(address),
    needsUrl: !defaultOf(model.connection, "url"),
  });
  const about = {
    name,
    title: model.title ? markdownCode(model.title) : "a REST API",
    setUp: setUp.trimEnd(),
  };

  function* files(): Generator<OutputFile> {
    for (const platform of PLATFORMS) {
      for (const file of [{ ...launcher, path: `${launcher.path}_v${version}` }, ...others])
        yield {
          ...file,
          path: `plugins/${providerSource(address)}/${version}/${platform}/${file.path}`,
          verbatim: true,
        };
    }
    yield* docFiles(catalogue, schema, about, render);
  }
  return { ...about, address, catalogue, schema, files: files() };
}

export function readmeFile(
  { name, title, setUp, address, catalogue }: BuiltProvider,
  context: TargetContext,
): OutputFile {
  const { resources, dataSources } = catalogue;
  const isPlain = ({ origin: { binding, deprecated } }: (typeof resources)[number]): boolean =>
    binding.id.length === 1 && deprecated === undefined;
  const example = resources.find(isPlain) ?? resources[0];
  const view = {
    name,
    title,
    setUp,
    source: providerSource(address),
    example: example ? resourceExample(example) : "",
    origins: context.origins.map(markdownCode),
    resources,
    dataSources,
  };
  return { path: "README.md", content: context.render("terraform/README.md", view) };
}
