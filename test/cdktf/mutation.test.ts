import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { generate, SpecsmithError } from "../../generator/index";
import { scratch, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";
import { ACME, FRAMEWORKS } from "./packages";

const original = readFileSync(ACME, "utf8");
const VALUES = [
  null,
  true,
  0,
  -1,
  "",
  "list",
  "map",
  "single",
  "dynamic",
  "*/ ${x}\n",
  [],
  {},
  ["set"],
  ["tuple", ["bool"]],
  ["object", { "a b": "bool" }],
];
const KEYS =
  `__proto__ constructor acme_ acme_index acme_provider acme_acme_provider acme_default acme_con acme_construct acme_9
  acme_Server acme_server_config acme_server_users_list acme_lazy_index acme_string _ - 1 é class list map output_reference config
  put_disk name_input reset_ports disk alias functions internal_value nested_type optional required`.split(
    /\s+/,
  );

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function mutated(steps) {
  const document = JSON.parse(original);
  for (const { action, here, there, value, key } of steps) {
    const places = placesIn(document.provider_schemas);
    if (places.length === 0) break;
    const [[parent, name], [otherParent, otherName]] = [here, there].map(
      (index) => places[index % places.length],
    );
    const old = parent[name];
    if (action === "replace") parent[name] = structuredClone(value);
    else if (action === "graft") parent[name] = structuredClone(otherParent[otherName]);
    else if (action !== "copy") delete parent[name];
    if (action === "rename" || action === "copy") {
      Object.defineProperty(parent, key, {
        value: structuredClone(old),
        enumerable: true,
        writable: true,
        configurable: true,
      });
    }
  }
  return document;
}

const step = fc.record({
  action: fc.constantFrom("replace", "graft", "delete", "rename", "rename", "copy", "copy"),
  here: fc.noBias(fc.nat()),
  there: fc.noBias(fc.nat()),
  value: fc.constantFrom(...VALUES),
  key: fc.constantFrom(...KEYS),
});

test("a mutated schema gives a package that compiles and loads, or a diagnostic", async () => {
  const sampling = { seed: Number(process.env.SEED ?? 20270102), numRuns: Number(process.env.RUNS ?? 150) };
  const folder = scratch();
  const files = [];
  for (const [index, steps] of fc
    .sample(fc.array(step, { minLength: 1, maxLength: 5 }), sampling)
    .entries()) {
    const [input, out] = [join(folder, `${index}.json`), join(folder, `sdk${index}`)];
    writeTree(folder, { [`${index}.json`]: mutated(steps) });
    try {
      await generate({ inputs: [input], out, target: FRAMEWORKS[index % 2] });
    } catch (error) {
      expect(error, JSON.stringify(steps)).toBeInstanceOf(SpecsmithError);
      continue;
    }
    expect(Object.values(createRequire(input)(out))).not.toContain(undefined);
    files.push(`sdk${index}/index.d.ts`);
  }
  expect(files.length).toBeGreaterThan(sampling.numRuns / 4);
  expect(await typecheck(folder, { files })).toEqual([]);
});
