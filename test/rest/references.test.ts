import { expect, test } from "vitest";
import { crud, listOf, modelOf, object, ref, string, THING } from "./support";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const modelWith = (body, schemas) =>
  modelOf(crud("/things", { body }), {
    components: { schemas: Object.fromEntries(schemas.map((schema, index) => [`S${index}`, schema])) },
  });

test("schemas that all list each other in oneOf give every field, without trying every order", () => {
  const all = times(40, (index) => ref(`S${index}`));
  const schemas = times(40, (index) =>
    object({ ...THING.properties, [`part${index}`]: string }, { oneOf: all }),
  );
  const fields = Object.keys(modelWith(ref("S0"), schemas).resources.Thing.fields);
  expect(fields.filter((name) => name.startsWith("part"))).toHaveLength(40);
});

test("a long chain of objects is followed to its end", () => {
  const schemas = times(6000, (index) => object({ next: index < 5999 ? ref(`S${index + 1}`) : string }));
  expect(modelWith(object({ ...THING.properties, first: ref("S0") }), schemas).types.length).toBeGreaterThan(
    6000,
  );
});

test("a long chain of lists is refused as too deep", () => {
  const schemas = times(6000, (index) => (index < 5999 ? listOf(ref(`S${index + 1}`)) : string));
  expect(() => modelWith(object({ ...THING.properties, first: ref("S0") }), schemas)).toThrow(
    /nests more than 256/,
  );
});
