import type { Property } from "../../model/types.js";
import type { OutputFile } from "../../output/file.js";
import { Imports } from "../../print/imports.js";
import { literal } from "../../print/text.js";
import { modulePair } from "../package/module-pair.js";
import { MemberPrinter } from "../pulumi/members.js";
import type { ResourceFilesOptions } from "../pulumi/resource-files.js";
import { publicReferences } from "../pulumi/type-files.js";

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
