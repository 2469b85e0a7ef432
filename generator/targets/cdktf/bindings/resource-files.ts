import {
  providerSource,
  type ProviderAddress,
  type TerraformMode,
  type TerraformModel,
  type TerraformResource,
} from "../../../model/terraform.js";
import type { OutputFile } from "../../../output/file.js";
import { Imports } from "../../../print/imports.js";
import { docComment, literal } from "../../../print/text.js";
import { modulePair } from "../../package/module-pair.js";
import type { BindingsContext } from "./context.js";
import { memberView, tableRow, type StructUse } from "./member-views.js";
import { importShape, shapePath } from "./shape-modules.js";
import { AliasGroups, aliasStatements, shardFiles, shardsOf } from "./struct-aliases.js";
import { holderName, structNames } from "./struct-names.js";

interface ModeFacts {
  readonly base: string;
  readonly metaArguments: string | false;
  readonly noun: string;
  readonly docsFolder: string;
}

const MODES: Readonly<Record<TerraformMode, ModeFacts>> = {
  resource: {
    base: "TerraformResource",
    metaArguments: "TerraformMetaArguments",
    noun: "resource",
    docsFolder: "resources",
  },
  data: {
    base: "TerraformDataSource",
    metaArguments: "TerraformMetaArguments",
    noun: "data source",
    docsFolder: "data-sources",
  },
  ephemeral: {
    base: "TerraformEphemeralResource",
    metaArguments: "TerraformEphemeralMetaArguments",
    noun: "ephemeral resource",
    docsFolder: "ephemeral-resources",
  },
  provider: { base: "TerraformProvider", metaArguments: false, noun: "provider", docsFolder: "" },
};

function classDoc(
  { binding: { type, mode }, doc, deprecated }: TerraformResource,
  { provider, bundled }: TerraformModel,
): string {
  if (bundled)
    return docComment({
      doc: [`The \`${type}\` ${MODES[mode].noun}.`, doc].filter(Boolean).join("\n\n"),
      deprecated,
    });
  const { host = "registry.terraform.io", namespace = "hashicorp", name, version = "latest" } = provider;
  const page = mode === "provider" ? "" : `/${MODES[mode].docsFolder}/${type.replace(`${name}_`, "")}`;
  const link = `{@link https://${host}/providers/${namespace}/${name}/${version}/docs${page} ${type}}`;
  // The link is kept from `docComment`, which disarms tags. Nothing in it can end a comment.
  const text = [`The LINK ${MODES[mode].noun}.`, doc].filter(Boolean).join("\n\n");
  return docComment({ doc: text, deprecated }).replace("LINK", link);
}

function providerRow(provider: ProviderAddress): string {
  // Terraform assumes this namespace, and the published bindings leave it out.
  const implied = provider.host === undefined && provider.namespace === "hashicorp";
  return tableRow({
    name: literal(provider.name),
    version: provider.version && literal(provider.version),
    source: literal(implied ? provider.name : providerSource(provider)),
  });
}

/** The folder in `lib/` of a resource, a data source or the provider. */
export function* resourceFiles(resource: TerraformResource, context: BindingsContext): Iterable<OutputFile> {
  const { model, layout, framework, render } = context;
  const { mode, type } = resource.binding;
  const inProvider = mode === "provider";
  const shards = inProvider ? [] : shardsOf(resource.structs, context);
  const sharded = shards.length > 1;
  const folder = `lib/${resource.folder}`;
  const imports = new Imports(folder);
  const typeImports = new AliasGroups();

  function structUse({
    type: { element },
    structName = "",
    input,
  }: TerraformResource["members"][number]): StructUse | undefined {
    if (typeof element !== "number") return undefined;
    const placed = layout.at(element);
    const { shape, module, names: original } = placed;
    const names = structNames(structName, shape);
    const used = [
      ...(input !== "none" || inProvider ? [{ name: names.type, original: original.type }] : []),
      ...(inProvider ? [] : [{ name: holderName(names), original: holderName(original) }]),
    ];
    if (sharded)
      typeImports.add(
        `${folder}/index-structs`,
        used.map(({ name }) => ({ name, original: "" })),
      );
    else typeImports.add(shapePath(module), used);
    const classExpression = `${importShape(imports, placed)}.${original.reference}`;
    return { shape, typeName: names.type, holderName: holderName(names), classExpression };
  }

  const members = resource.members.map((member) =>
    memberView(member, structUse(member), { framework, inProvider }),
  );
  const inputs = members.filter(({ isInput }) => isInput);
  const aliases = aliasStatements(
    sharded ? [] : resource.structs,
    { folder, imports, withClasses: !inProvider },
    context,
  );
  const view = {
    ...MODES[mode],
    ...aliases,
    framework,
    name: resource.name,
    configName: resource.configName,
    doc: classDoc(resource, model),
    type: literal(type),
    provider: providerRow(model.provider),
    inProvider,
    bundled: inProvider && model.bundled === true,
    importable: mode !== "ephemeral",
    functionsClass: inProvider && model.functions?.className,
    sharded,
    imports: imports.view(),
    typeImports: typeImports.view(folder),
    members,
    inputs,
    configOptional: inputs.every(({ optional }) => optional),
    accessors: render("cdktf/accessors.d.ts", { members, withFields: true }),
  };
  yield* modulePair(render, "cdktf/resource", `${folder}/index`, view);
  if (sharded) yield* shardFiles(`${folder}/index-structs`, shards, context);
}
