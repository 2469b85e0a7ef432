import settings from "../../../schemas/kubernetes/provider-settings.json";
import { upperFirst } from "../../model/identifiers.js";
import type { ObjectType, Property, TypeRef } from "../../model/types.js";
import type { OutputFile } from "../../output/file.js";
import { Imports } from "../../print/imports.js";
import { literal } from "../../print/text.js";
import { modulePair } from "../package/module-pair.js";
import { MemberPrinter } from "../pulumi/members.js";
import type { ResourceFilesOptions } from "../pulumi/resource-files.js";
import { publicReferences } from "../pulumi/type-files.js";

interface Setting {
  readonly type: string;
  readonly doc: string;
  readonly env?: string;
  readonly fields?: Settings;
}

type Settings = Readonly<Record<string, Setting>>;

/** The arguments of the plugin's Provider. The types of its nested settings are appended to `types`. */
export function providerProperties(types: ObjectType[], within: Settings = settings): Property[] {
  return Object.entries(within).map(([name, { type: kind, doc: text, env, fields }]): Property => {
    const doc = env ? `${text} Defaults to the environment variable \`${env}\`.` : text;
    const nested = fields && {
      name: upperFirst(name),
      module: "",
      doc,
      properties: providerProperties(types, fields),
    };
    const type = nested ? { kind: "object", id: types.push(nested) - 1 } : { kind };
    return { name, wireName: name, type: type as TypeRef, input: "optional", output: "never", doc };
  });
}

function tableRow({ type, env, fields }: Setting): string {
  const nested = Object.entries(fields ?? {}).map(
    ([name, field]) => `        ${name}: ${tableRow(field)},\n`,
  );
  const parts = [
    `type: ${literal(type)}`,
    env && `env: ${literal(env)}`,
    fields && `fields: {\n${nested.join("")}    }`,
  ];
  return `{ ${parts.filter(Boolean).join(", ")} }`;
}

export function providerFiles(properties: readonly Property[], options: ResourceFilesOptions): OutputFile[] {
  const imports = new Imports("");
  imports.package("pulumi", "@pulumi/pulumi");
  const printer = new MemberPrinter(options, publicReferences(imports), "input");
  const view = {
    args: properties.map((property) => printer.member(property)),
    settings: Object.entries<Setting>(settings).map(([key, setting]) => ({ key, value: tableRow(setting) })),
    imports: imports.view(),
  };
  options.indexes.add("", { path: "provider", values: ["Provider"], types: ["ProviderArgs"] });
  return modulePair(options.render, "pulumi-kubernetes/provider", "provider", view);
}
