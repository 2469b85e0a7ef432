// Text that could be read as a number or as a string.
import { describe, expect, test } from "vitest";
import { fromJsonText, toJsonText } from "../../generator/runtime/rest/terraform/json-text";
import { SchemaNode } from "../../generator/runtime/rest/values/schema-node";
import { crud, object, string } from "../rest/support";
import { collection } from "../rules/support";
import { withoutEngines } from "../support/downloads";
import { site, thing } from "./support/site";
import { ENGINES } from "./support/workspace";

const nodeOf = (...kinds) =>
  new SchemaNode(
    [],
    kinds.map((kind) => ({ kind })),
  );
const FREE = nodeOf("any");

test.for(["1.10", "1.0", "1e3", "1e999", "007", "-0", " 1", "1\n", " true", "null "])(
  "%j stands for itself where a string is taken",
  (text) => {
    for (const node of [FREE, nodeOf("number", "string")])
      expect([fromJsonText(text, node), toJsonText(text, node)]).toEqual([text, text]);
  },
);

test.for([
  ["0", 0],
  ["100", 100],
  ["-0.5", -0.5],
  ["1.01", 1.01],
  ["-0.00000012", -1.2e-7],
  ["12345678901234567890", 12345678901234567890n],
])("%j is a number", ([text, number]) => {
  expect([fromJsonText(text, FREE), toJsonText(number, FREE)]).toEqual([number, text]);
});

test("a large number is written without an exponent", () => {
  expect(toJsonText(1.5e21, FREE)).toBe("1500000000000000000000");
});

test("any spelling is a number where it cannot be a string", () => {
  expect(fromJsonText("1.10", nodeOf("number", "boolean"))).toBe(1.1);
  expect(fromJsonText(" [1.10]", FREE)).toEqual([1.1]);
});

describe.skipIf(withoutEngines(...ENGINES))("on the real engines", () => {
  test.for(ENGINES)("%s sends each as it is meant, and then plans nothing", async (program) => {
    const paths = crud("/things", { body: object({ id: { ...string, readOnly: true }, free: {} }) });
    const { tf, db } = await site(paths, collection(), { program });
    for (const [written, sent] of [
      ['"1.10"', "1.10"],
      ["jsonencode(1.10)", 1.1],
      ['"1.10"', "1.10"],
      ['"1e3"', "1e3"],
      ["jsonencode(1e-7)", 1e-7],
    ]) {
      await tf.apply(thing(`free = ${written}`));
      expect([db[1].free, await tf.plan()]).toEqual([sent, {}]);
    }
  });
});
