import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { generate, SpecsmithError } from "../../dist/index.js";
import { listTree, root, scratch, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";

const read = (...parts) => load(readFileSync(join(root, "test", ...parts), "utf8"));
const documents = readdirSync(join(root, "test/cases"))
  .filter((name) => name.includes("-rest-"))
  .map((name) => read("cases", name, "input.yaml"));
const [pools, overrides] = ["api.yaml", "overrides.yaml"].map((name) =>
  read("golden/rest-node-pool/input", name),
);

const WORDS = [
  "",
  "id",
  "urn",
  "constructor",
  "__proto__",
  "toString",
  "class",
  "Provider",
  "pulumi",
  "1",
  "*/",
  "`${x}`",
  "a b",
  "a.b",
  "é",
  "../x",
  "{}",
  "{id}",
  "\n",
  "x".repeat(300),
];
const word = fc.constantFrom(...WORDS);
const value = fc.oneof(
  word,
  fc.constantFrom(null, true, 0, -1.5, [], {}, [null], [[]], "array", "object", "integer", [
    "string",
    "null",
  ]),
  fc.constantFrom(
    { $ref: "#" },
    { $ref: "#/nowhere" },
    { type: "array" },
    { oneOf: [{}] },
    { enum: [null] },
    { type: "null" },
  ),
);
const edit = fc.record({
  at: fc.nat(),
  from: fc.nat(),
  kind: fc.constantFrom("set", "drop", "rename", "extend", "copy"),
  value,
  word,
});

function placesIn(node) {
  if (typeof node !== "object" || node === null) return [];
  return Object.keys(node).flatMap((key) => [[node, key], ...placesIn(node[key])]);
}

const copyOf = (node) => JSON.parse(JSON.stringify(node));

function mutated(original, edits) {
  const document = copyOf(original);
  for (const { at, from, kind, value: replacement, word: text } of edits) {
    const places = placesIn(document);
    const [[node, key], [source, sourceKey]] = [places[at % places.length], places[from % places.length]];
    const put = (name, content) =>
      Object.defineProperty(node, name, {
        value: content,
        enumerable: true,
        writable: true,
        configurable: true,
      });
    if (kind === "set" || kind === "copy")
      put(key, copyOf((kind === "set" ? replacement : source[sourceKey]) ?? null));
    else {
      const content = node[key];
      delete node[key];
      if (kind !== "drop") put(kind === "rename" ? text : key.replace(/\w+(?=\W*$)/, text), content);
    }
  }
  return document;
}

const edits = fc.array(edit, { minLength: 1, maxLength: 4 });
const runs = 200;

test.for([
  [
    "a case",
    fc
      .tuple(fc.constantFrom(...documents), edits)
      .map(([document, list]) => ({ "api.json": mutated(document, list) })),
  ],
  [
    "a document with overrides",
    edits.map((list) => ({ "api.json": mutated(pools, list), "overrides.json": overrides })),
  ],
  ["overrides", edits.map((list) => ({ "api.json": pools, "overrides.json": mutated(overrides, list) }))],
])("a mutation of %s gives a package that compiles, or a diagnostic", async ([, files]) => {
  const folder = scratch();
  let packages = 0;
  for (const [index, sample] of fc.sample(files, { seed: 11, numRuns: runs }).entries()) {
    const here = writeTree(join(folder, String(index)), sample);
    const options = { inputs: [join(here, "api.json")], out: join(here, "sdk"), client: index % 10 === 0 };
    try {
      await generate({ ...options, overrides: sample["overrides.json"] && join(here, "overrides.json") });
    } catch (error) {
      if (error instanceof SpecsmithError) continue;
      throw new Error(`Mutation ${index} crashed: ${JSON.stringify(sample)}`, { cause: error });
    }
    packages++;
    for (const path of listTree(options.out).filter((each) => /^(?!_runtime).*\.js$/.test(each))) {
      expect(
        () => new Function(readFileSync(join(options.out, path), "utf8")),
        `${index}/${path}`,
      ).not.toThrow();
    }
  }
  expect(packages).toBeGreaterThan(runs / 20);
  expect(await typecheck(folder)).toEqual([]);
});
