import fc from "fast-check";

const AWKWARD_NAMES = [
  ...`a A a-b a_b aB AB a.b a/b $ref $schema @type 1st 0 - _ class default constructor toString valueOf hasOwnProperty
  then apply length prototype pulumi patch Patch list args config spec items properties required type id urn value
  name metadata naïve 名前 */ {{x}} \${x} %{x} "q" 'q' \\n __x`.split(/\s+/),
  "",
  "two words",
  "line\nbreak",
];
const KINDS = [
  "Object",
  "Function",
  "Promise",
  "Input",
  "Output",
  "Index",
  "Con",
  "Provider",
  "default",
  "pulumi",
  "My-Kind",
  "MYKIND",
  "MyKind",
  "Thing",
  "ThingSpec",
  "ThingList",
  "ThingArgs",
];
const GROUPS = [
  "a.example.com",
  "a.example.org",
  "a-example.com",
  "types.example.com",
  "3d.example.com",
  "in.example.com",
  "meta.example.com",
];

const name = fc.constantFrom(...AWKWARD_NAMES);
// For a key of a map that every object inherits, tsc takes the type from the Promise within pulumi.Input.
const mapKey = name.filter((key) => !(key in Object.prototype));
const text = fc.oneof(name, fc.string({ unit: "grapheme", maxLength: 8 }));
const integer = fc.integer({ min: -1000, max: 1000 });
const record = (keys, values) => fc.array(fc.tuple(keys, values), { maxLength: 3 }).map(Object.fromEntries);
const anyJson = fc.oneof(text, integer, fc.array(integer, { maxLength: 2 }), record(name, text));

/** Each draw is a structural schema with an arbitrary of values that are valid for it. */
const { node, object } = fc.letrec((tie) => ({
  node: fc
    .tuple(
      fc.oneof({ maxDepth: 4 }, tie("leaf"), tie("object"), tie("object"), tie("container")),
      fc.option(text),
      fc.integer({ min: 0, max: 5 }),
    )
    .map(([{ schema, values }, description, roll]) => ({
      schema: { ...schema, ...(description && { description }), ...(roll === 0 && { nullable: true }) },
      values: roll === 0 ? fc.option(values) : values,
    })),
  leaf: fc.oneof(
    fc.constantFrom(
      { schema: { type: "string" }, values: text },
      { schema: { type: "integer" }, values: integer },
      { schema: { type: "number" }, values: integer.map((value) => value / 8) },
      { schema: { type: "boolean" }, values: fc.boolean() },
      { schema: { "x-kubernetes-int-or-string": true }, values: fc.oneof(integer, text) },
      { schema: { "x-kubernetes-preserve-unknown-fields": true }, values: anyJson },
    ),
    fc
      .uniqueArray(text, { minLength: 1, maxLength: 3 })
      .map((listed) => ({ schema: { type: "string", enum: listed }, values: fc.constantFrom(...listed) })),
  ),
  container: fc
    .tuple(tie("node"), fc.boolean())
    .map(([{ schema, values }, isArray]) =>
      isArray
        ? { schema: { type: "array", items: schema }, values: fc.array(values, { maxLength: 2 }) }
        : { schema: { type: "object", additionalProperties: schema }, values: record(mapKey, values) },
    ),
  object: fc
    .tuple(
      fc.uniqueArray(fc.tuple(name, tie("node"), fc.boolean()), {
        selector: ([key]) => key,
        minLength: 1,
        maxLength: 5,
      }),
      fc.boolean(),
    )
    .map(([fields, open]) => ({
      schema: {
        type: "object",
        properties: Object.fromEntries(fields.map(([key, { schema }]) => [key, schema])),
        required: fields.filter(([, , required]) => required).map(([key]) => key),
        ...(open && { "x-kubernetes-preserve-unknown-fields": true }),
      },
      values: fc
        .tuple(
          ...fields.map(([key, { values }, required]) =>
            (required ? values : fc.option(values, { nil: undefined })).map((value) => [key, value]),
          ),
        )
        .map((entries) => ({
          ...Object.fromEntries(entries.filter(([, value]) => value !== undefined)),
          ...(open && { "undeclared key": [1] }),
        })),
    })),
}));

const topLevelName = name.filter(
  (key) => !["id", "urn", "metadata", "spec", "__x", "hasOwnProperty"].includes(key),
);

/** CRDs of awkward kinds and groups, as `{ group, kind, root, manifests }`. */
export const randomKinds = fc
  .uniqueArray(fc.tuple(fc.constantFrom(...GROUPS), fc.constantFrom(...KINDS)), {
    selector: String,
    minLength: 12,
    maxLength: 24,
  })
  .chain((kinds) =>
    fc.tuple(
      ...kinds.map(([group, kind]) =>
        fc.tuple(object, topLevelName, node).chain(([spec, key, top]) =>
          fc.array(fc.tuple(spec.values, top.values), { minLength: 2, maxLength: 2 }).map((values) => ({
            group,
            kind,
            root: { type: "object", properties: { spec: spec.schema, [key]: top.schema } },
            manifests: values.map(([specValue, topValue]) => ({
              apiVersion: `${group}/v1`,
              kind,
              metadata: { name: "random" },
              spec: specValue,
              [key]: topValue,
            })),
          })),
        ),
      ),
    ),
  );
