import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, printJson } from "../../generator/runtime/rest/values/json";
import { containerIn } from "../../generator/runtime/rest/values/json-bytes";

const seed = Number(process.env.SEED ?? 20270103);
/** Longer than a run, so that whatever holds it is split. */
const LONG = `"${'é\\"],\\\\'.repeat(5000)}"`;

const spaced = (part) =>
  fc.tuple(part, fc.constantFrom("", " ", "\r\n\t")).map(([text, space]) => space + text + space);
const key = spaced(fc.constantFrom('"a"', '"b"', '"1"', '"__proto__"', '"[{,"', LONG));
const { container } = fc.letrec((tie) => ({
  value: spaced(
    fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("null", "-1.5e3", "12345678901234567890", '"😀}"', LONG),
      tie("container"),
    ),
  ),
  container: fc.oneof(
    fc.array(tie("value"), { maxLength: 4 }).map((items) => `[${items.join()}]`),
    fc
      .array(fc.tuple(key, tie("value")), { maxLength: 4 })
      .map((entries) => `{${entries.map((entry) => entry.join(":")).join()}}`),
  ),
}));

function expectSame(text) {
  let whole;
  try {
    whole = printJson(parseJson(text));
  } catch {}
  const value = containerIn(Buffer.from(text));
  expect((value && printJson(value)) === whole).toBe(true);
}

test("parsing in runs gives what parsing the whole gives", () => {
  fc.assert(fc.property(spaced(container), expectSame), { seed, numRuns: 200 });
});

test("a document with any one mark lost, changed or added is judged as the whole would be", () => {
  const parts = '[ 1 , { "a" : [ L ] , "b" : L , "c" : { } } , L , [ L , 2 ] ]'.split(" ");
  for (const [index, part] of parts.entries()) {
    const marks = [...',:[]{}1"'];
    for (const other of ["", ...marks, ...marks.map((mark) => part + mark)])
      expectSame(parts.with(index, other).join("").replaceAll("L", LONG));
  }
});

test("deep nesting is parsed, and what is no list or object is left alone", () => {
  expectSame("[".repeat(500) + LONG + "]".repeat(500));
  for (const text of ["", "1", LONG]) expect(containerIn(Buffer.from(text))).toBeUndefined();
});
