import type { Connection } from "../../model/rest.js";
import { STRING, type Property } from "../../model/types.js";
import type { OutputFile } from "../../output/file.js";
import { Imports } from "../../print/imports.js";
import { literal } from "../../print/text.js";
import { modulePair } from "../package/module-pair.js";
import { MemberPrinter } from "../pulumi/members.js";
import type { ResourceFilesOptions } from "../pulumi/resource-files.js";
import { publicReferences } from "../pulumi/type-files.js";

export function defaultOf({ server, settings }: Connection, name: string): string | undefined {
  const absolute = name === "url" && /^https?:\/\//.test(server ?? "") ? server : undefined;
  return settings.find((setting) => setting.name === name)?.default ?? absolute;
}

/** The arguments of the package's Provider. */
export function providerProperties(connection: Connection): Property[] {
  return connection.settings.map(({ name, doc, env = [], secret }) => {
    const value = defaultOf(connection, name);
    const sources = [
      ...env.map((variable) => `the environment variable \`${variable}\``),
      ...(value ? [`\`${value}\``] : []),
    ];
    return {
      name,
      wireName: name,
      type: name === "headers" ? { kind: "map", values: STRING } : STRING,
      input: "optional",
      output: "never",
      secret,
      doc: [doc?.trim(), sources.length > 0 && `Defaults to ${sources.join(", or else ")}.`]
        .filter(Boolean)
        .join(" "),
    };
  });
}

export function providerFiles(properties: readonly Property[], options: ResourceFilesOptions): OutputFile[] {
  const printer = new MemberPrinter(options, publicReferences(new Imports("")), "input");
  const view = {
    args: properties.map((property) => printer.member(property)),
    settings: properties.map(({ name, type, secret = false }) => ({
      key: name,
      type: literal(type.kind === "string" ? "string" : "object"),
      secret,
    })),
  };
  options.indexes.add("", { path: "provider", values: ["Provider"], types: ["ProviderArgs"] });
  return modulePair(options.render, "pulumi-rest/provider", "provider", view);
}
