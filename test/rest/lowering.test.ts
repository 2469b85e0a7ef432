// openapi-typescript reads the same schemas with none of our code, and the compiler compares the two readings.
import { readFileSync } from "node:fs";
import { CORE_SCHEMA, load } from "js-yaml";
import openapiTS, { astToString } from "openapi-typescript";
import { expect, test } from "vitest";
import { rootTrail } from "../../generator/load/document";
import { Diagnostics } from "../../generator/model/diagnostics";
import { propertyKey } from "../../generator/print/text";
import { typeExpression } from "../../generator/print/type-expression";
import { Lowering } from "../../generator/sources/json-schema/lower";
import { scratch, shared, withoutShared, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";
import { boolean, documentOf, integer, listOf, object, ref, string } from "./support";

/** Spells out a type to a fixed depth, with every member present, so that a missing or extra one shows. */
const COMPARE = `
  type Flat<T, Depth extends unknown[] = []> = unknown extends T ? "any" : Depth["length"] extends 5 ? "deep"
    : T extends (infer Item)[] ? Flat<Item, [...Depth, 0]>[]
    : T extends object ? { [Key in keyof T as string extends Key ? "*" : Key]-?: Flat<Required<T>[Key], [...Depth, 0]> } : T;
  type Same<A, B> = [Flat<A>, Flat<B>] extends [Flat<B>, Flat<A>] ? true : false;
`;

/** The schemas for which the two readings differ in a member's name or type. */
async function disagreements(value) {
  const types = [];
  const lowering = new Lowering({
    document: { file: "api", origin: "api", value },
    diagnostics: new Diagnostics(),
    types,
  });
  const print = (type) => typeExpression(type, { object: (id) => `T${id}`, quantity: [] });
  const names = Object.keys(value.components.schemas);
  const checks = names.map((name, index) => {
    const ours = print(lowering.lower(ref(name), rootTrail("api"), { module: "", path: [] }));
    return `const c${index}: Same<${ours}, components["schemas"][${JSON.stringify(name)}]> = true;`;
  });
  const interfaces = types.map(({ properties, extra }, id) => {
    const members = properties.map(({ name, type }) => `${propertyKey(name)}: ${print(type)};`);
    return `type T${id} = { ${members.join(" ")} }${extra ? ` & { [key: string]: ${print(extra)} }` : ""};`;
  });
  const options = { silent: true, emptyObjectsUnknown: true };
  const folder = writeTree(scratch(), {
    "theirs.d.ts": astToString(await openapiTS(structuredClone({ ...value, paths: {} }), options)),
    "check.ts": [...checks, 'import type { components } from "./theirs";', COMPARE, ...interfaces].join("\n"),
  });
  const errors = await typecheck(folder, { files: ["check.ts"] });
  return { total: names.length, differing: errors.map(({ line, message }) => names[line - 1] ?? message) };
}

test("the readings agree on each kind of schema, but for the one that we merge on purpose", async () => {
  const schemas = {
    Plain: object({ "a-b": string, count: integer, on: boolean, anything: {} }),
    Nullable: object({ note: { ...string, nullable: true }, level: { ...integer, enum: [1, 2] } }),
    Nested: listOf(listOf(object({ kind: { ...string, enum: ["a", "b"] } }))),
    Maps: object({ free: { type: "object" }, typed: { type: "object", additionalProperties: ref("Plain") } }),
    Extended: { allOf: [ref("Plain"), object({ more: ref("Nullable") })] },
    Either: { oneOf: [string, listOf(integer), ref("Plain")] },
    Tree: object({ children: listOf(ref("Tree")) }),
    Merged: { oneOf: [ref("Plain"), ref("Nullable")] },
  };
  expect((await disagreements(documentOf({}, { components: { schemas } }))).differing).toEqual(["Merged"]);
});

test.skipIf(withoutShared).for([
  ["rest/keycloak/openapi.json", []],
  ["rest/tailscale/tailscale-v2-openapi.yaml", []],
  // These two hold alternative objects.
  ["linode/linode-4.189.0.yaml", ["added-get-payment-methods-200", "payment-method"]],
])("the readings of %s in ../shared agree", async ([name, known]) => {
  const { total, differing } = await disagreements(
    load(readFileSync(shared("specs", name), "utf8"), { schema: CORE_SCHEMA }),
  );
  expect(total).toBeGreaterThan(30);
  expect(differing).toEqual(known);
});
