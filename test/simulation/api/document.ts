// The OpenAPI document of a mix.
import {
  boolean,
  documentOf,
  inPath,
  integer,
  listOf,
  object,
  operation,
  query,
  string,
} from "../../rest/support";
import { updatableFields } from "./kinds";

const readOnly = (schema) => ({ ...schema, readOnly: true });
const TASK_STATUS = { ...string, enum: ["enqueued", "processing", "succeeded", "failed"] };
const JSON_PATCH = listOf(object({ op: string, path: string, value: {} }, { required: ["op", "path"] }));

function bodyOf(fields, has, more = {}) {
  const schemaOf = ({ schema, hidden }) =>
    hidden && has("writeOnlySecret") ? { ...schema, writeOnly: true } : schema;
  return object({ ...Object.fromEntries(fields.map((field) => [field.wire, schemaOf(field)])), ...more });
}

function viewSchema(kind, has) {
  return bodyOf(kind.fields, has, {
    ...(kind.key === "id" && { id: readOnly(integer) }),
    ...(kind.key === "api_key" && { api_key: readOnly(string) }),
    ...(has("versionLock") && { version: integer }),
    ...(has("serverSecret") && { access_token: readOnly(string) }),
    ...(has("echoedSecrets") && { link: readOnly(string), snippet: readOnly(string) }),
    ...(kind.identified &&
      has("creationTime") && { created_at: readOnly({ ...string, format: "date-time" }) }),
    ...(kind.identified && has("uuid") && { uuid: readOnly({ ...string, format: "uuid" }) }),
    ...(!kind.singleton && has("goneIsFlagged") && { deleted: readOnly(boolean) }),
  });
}

const enveloped = (schema, has) => (has("declaredEnvelope") ? object({ data: schema }) : schema);

function listOperation(view, has) {
  const items = listOf(view);
  if (has("numberedPages")) {
    const returns = object({ items, page: integer, total_pages: integer });
    return operation({ returns, parameters: [query("page", integer)] });
  }
  if (!has("cursorPages")) return operation({ returns: items });
  const returns = object({ items, next_cursor: { ...string, nullable: true } });
  return operation({ returns, parameters: [query("cursor")] });
}

function writeOperation({ has }, options) {
  const task = { status: 202, returns: object({ task_id: integer, status: TASK_STATUS }) };
  return operation({ ...options, ...(has("tasks") && task) });
}

function updateOperation(kind, mix, rest) {
  const { has, update } = mix;
  const locked = has("versionLock");
  const fields = bodyOf(updatableFields(kind, has), has, locked ? { version: integer } : {});
  const schema = has("jsonPatch") ? JSON_PATCH : { ...fields, required: locked ? ["version"] : undefined };
  return { ...writeOperation(mix, rest), requestBody: { content: { [update.contentType]: { schema } } } };
}

function objectPaths(kind, mix) {
  const { has, update } = mix;
  const view = viewSchema(kind, has);
  const returns = enveloped(view, has);
  const headers = has("etagLock") ? { ETag: { schema: string } } : undefined;
  const parameters = has("etagLock") ? [{ name: "If-Match", in: "header", schema: string }] : undefined;
  const item = {};
  if (kind.singleton || !has("listOnly")) item.get = operation({ returns, headers });
  if (update && !(kind.upserts && has("upsertByPost"))) {
    item[update.method.toLowerCase()] = updateOperation(kind, mix, { returns, parameters });
  }
  if (kind.deletable) item.delete = writeOperation(mix, { status: 204, parameters });
  if (kind.singleton) return { [kind.path]: item };

  const collection = { get: listOperation(view, has) };
  if (kind.upserts) {
    const body = bodyOf(kind.fields.slice(1), has);
    item[has("putByName") ? "put" : "post"] = writeOperation(mix, { body, returns });
  } else {
    const body = { ...bodyOf(kind.fields, has), required: ["name"] };
    collection.post = writeOperation(mix, { body, returns, status: 201 });
    if (kind.uniqueNames && has("returnsExisting")) {
      Object.assign(collection.post.responses, operation({ returns }).responses);
    }
  }
  return { [kind.path]: collection, [`${kind.path}/{${kind.parameter}}`]: item };
}

function itemPaths(kind, { has }) {
  const rules = (more) =>
    object({ rules: listOf({ ...bodyOf(kind.fields, has, more), required: ["name"] }) });
  const write = has("mergedList")
    ? { patch: operation({ body: rules({ change: { ...string, enum: ["put", "remove"] } }), status: 204 }) }
    : { put: operation({ body: rules({}), status: 204 }) };
  return { [kind.path]: { get: operation({ returns: enveloped(rules({}), has) }), ...write } };
}

export function documentFor(mix) {
  const paths = Object.assign(
    {},
    ...mix.kinds.map((kind) => (kind.item ? itemPaths : objectPaths)(kind, mix)),
  );
  if (mix.has("tasks")) {
    const error = object({ message: string });
    const returns = object({ id: integer, status: TASK_STATUS, resource_id: integer, error });
    paths["/tasks/{task_id}"] = { get: operation({ returns }) };
  }
  for (const [path, item] of Object.entries(paths)) {
    const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
    item.parameters = names.map((name) => inPath(name, name.endsWith("_id") ? integer : string));
  }
  return documentOf(paths);
}
