import fc from "fast-check";
import { Struct as Reference } from "google-protobuf/google/protobuf/struct_pb";
import { expect, test } from "vitest";
import { Struct } from "../../generator/runtime/rest/grpc/struct";

const seed = Number(process.env.SEED ?? 20270103);

// The lengths lie on both sides of each size of a length prefix.
const long = fc
  .tuple(fc.constantFrom(115, 16_365), fc.nat(25))
  .map(([base, more]) => "x".repeat(base + more));
const text = fc.oneof(fc.string(), fc.string({ unit: "grapheme" }), long);
// The reference keeps entries in a plain object, so it cannot hold the names of Object's own members.
const key = text.filter((name) => !(name in {}));
const { fields } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 5 },
    fc.constant(null),
    fc.boolean(),
    fc.double(),
    text,
    tie("list"),
    tie("fields"),
  ),
  list: fc.array(tie("value"), { maxLength: 5 }),
  fields: fc.dictionary(key, tie("value"), { maxKeys: 5, noNullPrototype: true }),
}));

test("google-protobuf reads what we write, and we read what it writes", () => {
  const agree = (value) => {
    expect(Reference.deserializeBinary(new Uint8Array(Struct.encode(value))).toJavaScript()).toEqual(value);
    expect(Struct.decode(Buffer.from(Reference.fromJavaScript(value).serializeBinary()))).toEqual(value);
  };
  fc.assert(fc.property(fields, agree), { seed, numRuns: 500 });
});

test("only own keys are written, and any name is a key", () => {
  const json = '{"__proto__":{"polluted":true},"constructor":1,"":[]}';
  const decoded = Struct.decode(Struct.encode(JSON.parse(json)));
  expect([JSON.stringify(decoded), decoded.polluted]).toEqual([json, undefined]);
  expect(Struct.encode(Object.create({ inherited: 1 }))).toHaveLength(0);
});

test("short texts stay apart, however many share a place among the recent ones", () => {
  const texts = Array.from({ length: 20_000 }, (_, index) => ["", "é", "Ã©"][index % 3] + index.toString(36));
  const value = { texts, again: texts };
  expect(Struct.decode(Struct.encode(value))).toEqual(value);
});

test("half a surrogate pair becomes valid UTF-8, and what is not JSON is refused", () => {
  expect(Struct.decode(Struct.encode({ "\ud800": "a\udc00" }))).toEqual({ "\ufffd": "a\ufffd" });
  expect(() => Struct.encode({ id: 1n })).toThrow("bigint");
});
