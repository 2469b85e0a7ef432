import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, shared, withoutShared, writeTree } from "../support/paths";
import { generate, specsmith } from "../support/run";
import { crud, documentOf, listOf, modelOf, object, operation, query, ref, string, THING } from "./support";

const nowhere = ref("Nope");
const schemas = {
  Broken: object({ again: ref("Holder"), deep: listOf({ allOf: [nowhere] }) }),
  Holder: object({ broken: ref("Broken") }),
};
const modelWith = (paths) => modelOf({ ...crud("/things"), ...paths }, { components: { schemas } });
const dangling = ({ warnings }) => warnings.filter(({ code }) => code === "ref-dangling");
const at = "/paths/~1tasks/get";
const json = "content/application~1json/schema";

test.for([
  ["a parameter", operation({ parameters: [nowhere] }), `${at}/parameters/0`],
  ["a parameter's schema", operation({ parameters: [query("q", nowhere)] }), `${at}/parameters/0/schema`],
  ["a body", { ...operation(), requestBody: nowhere }, `${at}/requestBody`],
  ["a body's schema", operation({ body: nowhere }), `${at}/requestBody/${json}`],
  ["a response", { responses: { 200: nowhere } }, `${at}/responses/200`],
  ["the only response", { responses: { default: nowhere } }, `${at}/responses/default`],
  ["a set of properties", operation({ returns: object(nowhere) }), `${at}/responses/200/${json}/properties`],
  [
    "a schema behind a cycle",
    operation({ returns: ref("Holder") }),
    "/components/schemas/Broken/properties/deep/items/allOf/0",
  ],
  ["the operation itself", nowhere, at],
])("a dangling $ref in %s costs that operation alone", ([, get, place]) => {
  const model = modelWith({ "/tasks": { get } });
  expect(Object.keys(model.resources)).toEqual(["Thing"]);
  expect(Object.keys(model.reasons)).toEqual(["GET /tasks"]);
  expect(model.reasons["GET /tasks"]).toContain(`there is no "Nope". It is in api.json, at ${place}.`);
  expect(dangling(model)).toMatchObject([{ file: "api.json", at: place }]);
});

test("every operation that reaches one dangling $ref is left out, under one warning", () => {
  const model = modelWith({
    "/a": { get: operation({ returns: ref("Broken") }) },
    "/b": { get: operation({ returns: ref("Holder") }) },
    "/c": nowhere,
  });
  expect(Object.keys(model.reasons)).toEqual(["GET /a", "GET /b", "/c"]);
  expect(dangling(model)).toHaveLength(2);
});

test("a $ref in an example, or as the name of a property, is no reference", () => {
  const returns = object({ $ref: string, name: string }, { example: nowhere, default: nowhere });
  const model = modelWith({ "/tasks": { get: operation({ returns }) } });
  expect([model.reasons, dangling(model)]).toEqual([{}, []]);
});

test("a dangling $ref in an error response costs only its type, also in the client", async () => {
  const paths = crud("/things");
  Object.assign(paths["/things/{id}"].get.responses, { 404: nowhere, default: nowhere });
  const cwd = writeTree(scratch(), { "api.json": documentOf(paths) });
  const { stderr } = await generate(["api.json", "--client", "--out", "sdk"], { cwd });
  expect(stderr).toMatch(/responses\/404: .*error responses that need it are untyped/);
  expect(existsSync(join(cwd, "sdk/thing.js"))).toBe(true);
});

test("a dangling $ref in another file is placed there, and a missing file is still an error", async () => {
  const paths = (file) => ({
    ...crud("/things", { body: { $ref: "types.json#/Thing" } }),
    "/tasks": { get: operation({ returns: { $ref: `${file}#/Task` } }) },
  });
  const cwd = writeTree(scratch(), {
    "api.json": documentOf(paths("types.json")),
    "missing.json": documentOf(paths("absent.json")),
    "types.json": { Thing: THING, Task: object({ a: { $ref: "#/Nope" } }) },
  });
  const { stderr } = await generate(["api.json", "--out", "sdk"], { cwd });
  expect(stderr).toContain("warning[ref-dangling]: types.json, at /Task/properties/a");
  const missing = await specsmith(["generate", "missing.json", "--out", "other"], { cwd });
  expect(missing.stderr).toContain("error[ref-unreadable]");
});

test.skipIf(withoutShared)("Meilisearch's document generates as published", async () => {
  const cwd = scratch();
  const input = shared("specs/servers/meilisearch-1.5.yaml");
  const { stderr } = await generate([input, "--client", "--out", "sdk"], { cwd });
  expect(stderr).toContain("warning[ref-dangling]");
  expect(existsSync(join(cwd, "sdk/key.js"))).toBe(true);
});
