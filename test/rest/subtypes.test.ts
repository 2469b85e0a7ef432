import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rootTrail } from "../../generator/load/document";
import { Diagnostics } from "../../generator/model/diagnostics";
import { typeExpression } from "../../generator/print/type-expression";
import { Lowering } from "../../generator/sources/json-schema/lower";
import { scratch, writeTree } from "../support/paths";
import { generate } from "../support/run";
import { typecheck } from "../support/typecheck";
import { crud, documentOf, integer, listOf, modelOf, object, operation, ref, string, THING } from "./support";

function lowered(schema, value) {
  const [types, diagnostics] = [[], new Diagnostics()];
  const lowering = new Lowering({ document: { file: "api", origin: "api", value }, diagnostics, types });
  const type = lowering.lower(schema, rootTrail("api"), { module: "", path: [] });
  const spell = (each, within = []) =>
    typeExpression(each, {
      quantity: [],
      object: (id) => {
        if (within.includes(id)) return "itself";
        const members = types[id].properties.map(
          (field) =>
            `${field.name}${field.input === "required" ? "" : "?"}: ${spell(field.type, [...within, id])}`,
        );
        return `{ ${members.join("; ")} }`;
      },
    });
  return { type, text: spell(type), warnings: diagnostics.warnings };
}
const spelt = (schema, schemas) => lowered(schema, { components: { schemas } }).text;

const base = (discriminator, more) =>
  object({ kind: string, ...more }, { required: ["kind"], discriminator });
const extending = (parent, properties) => ({
  allOf: [parent, object(properties, { required: Object.keys(properties) })],
});
const children = {
  Bucket: extending(ref("Sink"), { bucket: string }),
  Queue: extending(ref("Sink"), { queue: integer }),
};
const mapping = { bucket: ref("Bucket").$ref, queue: "Queue" };
const mapped = { Sink: base({ propertyName: "kind", mapping }), ...children };
const ALL = "{ bucket?: string; kind: string; queue?: number }";

test.for([
  ["a mapping", mapped],
  ["allOf alone", { Sink: base({ propertyName: "kind" }), ...children }],
  ["a mapping of only some", { ...mapped, Sink: base({ propertyName: "kind", mapping: { q: "Queue" } }) }],
  [
    "a mapping to schemas that do not extend it",
    {
      ...mapped,
      Bucket: object({ bucket: string }),
      Queue: { ...ref("Sink"), properties: { queue: integer } },
    },
  ],
])("a base has the fields of subtypes given by %s, as optional", ([, schemas]) => {
  expect(spelt(ref("Sink"), schemas)).toBe(ALL);
});

test("Swagger 2 names only the property", () => {
  const sink = { $ref: "#/definitions/Sink" };
  const definitions = {
    Sink: base("kind"),
    Bucket: extending(sink, { bucket: string }),
    Queue: extending(sink, { queue: integer }),
  };
  expect(lowered(sink, { definitions }).text).toBe(ALL);
});

test("with no discriminator, what extends a schema is no subtype", () => {
  expect(spelt(ref("Sink"), { Sink: base(), ...children })).toBe("{ kind: string }");
});

test.for([
  ["mapped", mapped.Sink],
  ["implicit", base({ propertyName: "kind" })],
])("a %s subtype has the fields of its own subtypes, and none of its siblings'", ([, Sink]) => {
  const schemas = { Sink, ...children, Fifo: extending(ref("Queue"), { group: string }) };
  expect(spelt(ref("Queue"), schemas)).toBe("{ group?: string; kind: string; queue: number }");
  expect(spelt(ref("Fifo"), schemas)).toBe("{ group: string; kind: string; queue: number }");
  expect(spelt(ref("Sink"), schemas)).toBe(
    "{ bucket?: string; group?: string; kind: string; queue?: number }",
  );
});

test("what adds to a base without being a subtype keeps the subtypes' fields", () => {
  const shown = extending(ref("Sink"), { id: string });
  const expected = "{ bucket?: string; id: string; kind: string; queue?: number }";
  expect(spelt(shown, mapped)).toBe(expected);
  expect(spelt(shown, { ...mapped, Sink: base({ propertyName: "kind" }) })).toBe(expected);
  expect(spelt(ref("Shown"), { ...mapped, Shown: shown })).toBe(expected);
});

test("subtypes can hold their base, narrow its fields and add to its objects", () => {
  const schemas = {
    Sink: base({ propertyName: "kind" }, { limits: object({ size: integer }) }),
    Tee: extending(ref("Sink"), {
      kind: { ...string, enum: ["tee"] },
      limits: object({ fanOut: integer }),
      to: listOf(ref("Sink")),
    }),
  };
  expect(spelt(ref("Sink"), schemas)).toBe(
    "{ kind: string; limits?: { fanOut?: number; size?: number }; to?: itself[] }",
  );
});

test("a mapping that leads nowhere is a warning", () => {
  const Sink = base({ propertyName: "kind", mapping: { ...mapping, lost: "Lost" } });
  const { text, warnings } = lowered(ref("Sink"), { components: { schemas: { ...mapped, Sink } } });
  expect(text).toBe(ALL);
  expect(warnings).toMatchObject([{ at: "/components/schemas/Sink/discriminator/mapping/lost" }]);
});

test("a dangling $ref in a subtype costs only the operations that reach it", () => {
  const schemas = { ...mapped, Queue: extending(ref("Sink"), { queue: ref("Nope") }) };
  const paths = { ...crud("/things"), "/sink": { get: operation({ returns: ref("Sink") }) } };
  expect(Object.keys(modelOf(paths, { components: { schemas } }).reasons)).toEqual(["GET /sink"]);
});

test("a mapping can lead to another file", async () => {
  const Sink = base({ propertyName: "kind", mapping: { bucket: "sinks/bucket.json" } }, THING.properties);
  const cwd = writeTree(scratch(), {
    "api.json": documentOf(crud("/sinks", { body: ref("Sink") }), { components: { schemas: { Sink } } }),
    "sinks/bucket.json": extending({ $ref: `../api.json${ref("Sink").$ref}` }, { bucket: string }),
  });
  expect((await generate(["api.json"], { cwd })).stderr).toBe("");
  expect(readFileSync(join(cwd, "sdk/acme/sink.d.ts"), "utf8")).toContain("bucket?: pulumi.Input<string");
});

const named = {
  Owner: object({ login: string }),
  Team: object({ slug: string }),
  Tags: listOf(string),
  Any: {},
};

test.for([
  ["nullable", { ...ref("Owner"), nullable: true }, "{ login?: string } | null"],
  ["x-nullable", { ...ref("Tags"), "x-nullable": true }, "string[] | null"],
  ["null among its types", { ...ref("Owner"), type: ["object", "null"] }, "{ login?: string } | null"],
  ["null among its types, by allOf", { allOf: [ref("Tags")], type: ["array", "null"] }, "string[] | null"],
  [
    "nullable, within oneOf",
    { oneOf: [{ ...ref("Owner"), nullable: true }, ref("Team")] },
    "{ login?: string; slug?: string } | null",
  ],
  ["a type", { ...ref("Any"), type: "integer" }, "number"],
  [
    "more fields",
    { ...ref("Owner"), properties: { age: integer }, required: ["login"] },
    "{ age?: number; login: string }",
  ],
])("%s beside a $ref holds", ([, schema, expected]) => {
  expect(spelt(schema, named)).toBe(expected);
});

test("uniqueItems and format beside a $ref hold there, and nowhere else", () => {
  const typeOf = (schema) => lowered(schema, { components: { schemas: { ...named, Text: string } } }).type;
  expect(typeOf({ ...ref("Tags"), uniqueItems: true }).unordered).toBe(true);
  expect(typeOf({ ...ref("Text"), format: "date-time" }).format).toBe("date-time");
  expect(spelt(object({ a: { ...ref("Tags"), nullable: true }, b: ref("Tags") }), named)).toBe(
    "{ a?: string[] | null; b?: string[] }",
  );
});

test("a program can give null to an optional input that is nullable, and to no other", async () => {
  const body = object({ ...THING.properties, owner: { ...ref("Owner"), nullable: true }, team: ref("Team") });
  const cwd = writeTree(scratch(), {
    "api.json": documentOf(crud("/alarms", { body }), { components: { schemas: named } }),
    "use.ts": `import { Alarm } from "./sdk/acme";
      const login: import("@pulumi/pulumi").Output<{} | undefined> = new Alarm("a", { owner: null }).owner;
      new Alarm("b", { team: null });`,
  });
  await generate(["api.json"], { cwd });
  expect(await typecheck(cwd, { files: ["use.ts"] })).toMatchObject([{ line: 3 }]);
});
