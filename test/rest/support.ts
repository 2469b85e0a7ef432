import { Diagnostics } from "../../generator/model/diagnostics";
import { readRest } from "../../generator/sources/rest/index";
import { RESERVED_NAMES } from "../../generator/targets/reserved-names";
import { engine } from "../support/downloads";
import { bareScratch } from "../support/paths";
import { run } from "../support/run";

export const [string, integer, boolean] = ["string", "integer", "boolean"].map((type) => ({ type }));
export const object = (properties, rest) => ({ type: "object", properties, ...rest });
export const listOf = (items) => ({ type: "array", items });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const query = (name, schema = string, rest = {}) => ({ name, in: "query", schema, ...rest });
export const inPath = (name, schema = string) => ({ name, in: "path", required: true, schema });

const json = (schema) => schema && { "application/json": { schema } };

/** An operation that takes `body` and answers `status` with `returns`. */
export const operation = ({ body, returns, status = 200, headers, ...rest } = {}) => ({
  requestBody: body && { content: json(body) },
  responses: { [status]: { description: "", content: json(returns), headers } },
  ...rest,
});

export const THING = object({ id: { ...string, readOnly: true }, name: string });

/** The paths of a conventional resource. `update: false` leaves its PATCH out. */
export function crud(
  collection,
  { item = `${collection}/{id}`, body = THING, returns = body, update = body, parameters, ...post } = {},
) {
  return {
    [collection]: { post: operation({ body, returns, status: 201, ...post }) },
    [item]: {
      parameters,
      get: operation({ returns }),
      ...(update && { patch: operation({ body: update, returns }) }),
      delete: operation({ status: 204 }),
    },
  };
}

export const documentOf = (paths, rest) =>
  JSON.parse(JSON.stringify({ openapi: "3.0.3", info: { title: "Acme", version: "2.0" }, paths, ...rest }));

/** The model of a whole document. */
export function restModel(
  document,
  { overrides, only, exclude, strict, diagnostics = new Diagnostics() } = {},
) {
  return readRest([{ file: "api.json", origin: "api.json", value: document }], {
    diagnostics,
    strict,
    reserved: RESERVED_NAMES,
    selection: { only, exclude },
    overrides: overrides && { file: "overrides.yaml", origin: "overrides.yaml", value: overrides },
  });
}

/** The model of a document with these paths, with look-ups by name. */
export function modelOf(paths, { overrides, only, exclude, strict, ...rest } = {}) {
  const diagnostics = new Diagnostics();
  const model = restModel(documentOf(paths, rest), { overrides, only, exclude, strict, diagnostics });
  const fieldsOf = (id) => Object.fromEntries(model.types[id].properties.map((field) => [field.name, field]));
  const named = (items, more) =>
    Object.fromEntries(items.map(({ name, binding }) => [name, { ...binding, ...more(binding) }]));
  return {
    ...model,
    fieldsOf,
    warnings: diagnostics.warnings,
    resources: named(model.resources, ({ type }) => ({ fields: fieldsOf(type) })),
    functions: named(model.functions, ({ args, result }) => ({
      args: fieldsOf(args),
      result: fieldsOf(result),
    })),
    reasons: Object.fromEntries(model.leftOut.map((each) => [each.operation, each.reason])),
  };
}

/** What `pulumi schema check` has to say of a schema file; "" where it passes. */
export async function schemaFaults(file) {
  const env = { PULUMI_HOME: bareScratch(), PULUMI_SKIP_UPDATE_CHECK: "true" };
  const { status, stdout, stderr } = await run(await engine("pulumi"), ["schema", "check", file], { env });
  return status === 0 ? "" : stdout + stderr;
}
