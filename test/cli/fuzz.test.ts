import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { loadAll } from "js-yaml";
import { expect, test } from "vitest";
import { generate, SpecsmithError } from "../../generator/index";
import { crdCases } from "../support/manifests";
import { root, scratch, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";

const texts = [
  ...crdCases.map(({ input }) => input),
  join(root, "test/golden/kubernetes-openapi/input/newer.yaml"),
].map((path) => readFileSync(path, "utf8"));
const ODD_VALUES = [
  null,
  true,
  0,
  -1,
  1e99,
  "",
  "*/",
  "../x",
  "object",
  "array",
  "Index",
  [],
  [null],
  [[]],
  {},
  { $ref: "#" },
  { $ref: "#/spec" },
  { $ref: 1 },
  { type: [] },
  { allOf: [1] },
  { oneOf: [{ type: "string" }, { properties: { a: {} } }] },
  { properties: { "": {} } },
];
const pick = (items, number) => items[number % items.length];

function holdersIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...holdersIn(value[key])]);
}

const TEXT_EDITS = [
  (lines, at) => lines.slice(0, at),
  (lines, at) => lines.toSpliced(at, 1),
  (lines, at) => lines.toSpliced(at, 0, lines[at]),
  (lines, at) => lines.with(at, lines[at].slice(2)),
  (lines, at, other) =>
    lines.with(
      at,
      lines[at].slice(0, other % 60) + pick([..."{[\"'*&!|\t#:"], other) + lines[at].slice(other % 60),
    ),
];

function mutate({ fixture, asText, edits }) {
  if (asText) {
    let lines = pick(texts, fixture).split("\n");
    for (const [how, at, other] of edits.slice(0, 1))
      lines = pick(TEXT_EDITS, how)(lines, at % lines.length, other);
    return lines.join("\n");
  }
  const documents = JSON.parse(JSON.stringify(loadAll(pick(texts, fixture))));
  for (const [how, at, other] of edits) {
    const holders = holdersIn(documents);
    if (holders.length === 0) break;
    const [[holder, key], [source, sourceKey]] = [pick(holders, at), pick(holders, other)];
    if (how % 4 === 0) delete holder[key];
    else holder[key] = structuredClone(how % 4 === 1 ? source[sourceKey] : pick(ODD_VALUES, other));
  }
  return JSON.stringify(documents);
}

test("a mutated Kubernetes input gives a package that compiles, or a diagnostic", async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), { minLength: 1, maxLength: 4 });
  const mutants = fc.sample(fc.noBias(fc.record({ fixture: fc.nat(), asText: fc.boolean(), edits })), {
    seed: Number(process.env.SEED ?? 7),
    numRuns: Number(process.env.RUNS ?? 400),
  });
  const folder = scratch();
  const outcomes = { generated: 0, refused: 0 };
  for (const [index, mutant] of mutants.entries()) {
    const input = join(writeTree(folder, { [`${index}.yaml`]: mutate(mutant) }), `${index}.yaml`);
    try {
      await generate({ inputs: [input], out: join(folder, `sdk-${index}`), strict: index % 2 === 0 });
      outcomes.generated++;
    } catch (error) {
      if (!(error instanceof SpecsmithError))
        throw new Error(`Mutant ${index}:\n${mutate(mutant)}`, { cause: error });
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.generated, outcomes.refused)).toBeGreaterThan(mutants.length / 10);
  expect(await typecheck(folder)).toEqual([]);
});
