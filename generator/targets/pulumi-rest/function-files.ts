import type { Root } from "../../model/reach.js";
import type { RestFunction } from "../../model/rest.js";
import { typeAt, type ObjectType, type Property } from "../../model/types.js";
import type { OutputFile } from "../../output/file.js";
import { Imports } from "../../print/imports.js";
import { OPEN_MEMBER } from "../../print/interface-members.js";
import { docComment, literal } from "../../print/text.js";
import { typeExpression } from "../../print/type-expression.js";
import { functionToken } from "../../runtime/rest/pulumi/tokens.js";
import { modulePair } from "../package/module-pair.js";
import { MemberPrinter, type Side } from "../pulumi/members.js";
import type { ResourceFilesOptions } from "../pulumi/resource-files.js";
import { publicReferences } from "../pulumi/type-files.js";
import { idsTakeText } from "./declared-types.js";

/** The types that these functions mention, for `typeFiles`. */
export function functionRoots(
  functions: readonly RestFunction[],
  types: readonly ObjectType[],
): Record<Side, Root[]> {
  const roots = (key: "args" | "result"): Property[] =>
    functions.flatMap(({ binding }) => typeAt(types, binding[key]).properties);
  return { input: roots("args"), output: roots("result") };
}

/** Prints a function and its twin as `.js` and `.d.ts`, and adds them to the index. */
export function functionFiles(
  provider: string,
  spec: RestFunction,
  options: ResourceFilesOptions,
): OutputFile[] {
  const { name, outputName, argsName, outputArgsName, resultName, deprecated, binding } = spec;
  const { types } = options;
  const imports = new Imports("");
  imports.package("pulumi", "@pulumi/pulumi");
  const references = publicReferences(imports);
  const [inputs, outputs] = [
    new MemberPrinter(options, references, "input"),
    new MemberPrinter(options, references, "output"),
  ];
  const object = (id: number): string =>
    references.object("input", typeAt(types, id), typeAt(types, id).name);
  const { properties } = typeAt(types, binding.args);
  const result = typeAt(types, binding.result);
  const members = properties.map((property) => ({
    lifted: inputs.member(property),
    plain: typeExpression(property.type, { object, quantity: [], adjust: idsTakeText }),
  }));
  const view = {
    name,
    outputName,
    argsName,
    outputArgsName,
    resultName,
    token: literal(functionToken(provider, name)),
    doc: docComment(spec),
    outputDoc: docComment({ doc: `Like ${name}, but it takes inputs and gives an output.`, deprecated }),
    argsMark: properties.some(({ input }) => input === "required") ? "" : "?",
    args: members.map(({ lifted, plain }) => ({ ...lifted, type: plain })),
    outputArgs: members.map(({ lifted }) => lifted),
    result: [
      ...result.properties.map((property) => outputs.member(property)),
      ...(result.extra ? [OPEN_MEMBER] : []),
    ],
    imports: imports.view(),
  };
  options.indexes.add("", {
    path: spec.file,
    values: [name, outputName],
    types: [argsName, outputArgsName, resultName],
  });
  return modulePair(options.render, "pulumi-rest/function", spec.file, view);
}
