// What a server makes of a request's body.
import { REJECTED_SIZE } from "./fields";

/** An answer with an error status. */
export class Rejection {
  constructor(status, message) {
    [this.status, this.message] = [status, message];
  }
}

export function initialValues(fields) {
  return Object.fromEntries(fields.map(({ wire, initial }) => [wire, initial]));
}

function mergedMap(held, sent) {
  return Object.fromEntries(Object.entries({ ...held, ...sent }).filter(([, value]) => value !== null));
}

function mergedItems(held, sent) {
  return [...held.filter((item) => !sent.some(({ name }) => name === item.name)), ...sent];
}

/** The values after `body` is written over `held`. With `whole`, what it leaves out goes back to the start. */
export function valuesAfter(held, body, { fields, has, whole = false, creating = false }) {
  if (typeof body !== "object" || body === null || Array.isArray(body))
    throw new Rejection(400, "not an object");
  if (body.size === REJECTED_SIZE) throw new Rejection(422, "that size is sold out");
  const merging = !whole && !creating;
  const values = { ...held };
  for (const field of fields) {
    const { wire } = field;
    let sent = body[wire];
    if (wire === "ip_address" && !creating) continue;
    if (sent === undefined && (!whole || field.hidden || field.required)) continue;
    if (sent && merging && wire === "labels" && has("mergedMaps", "mergePatch"))
      sent = mergedMap(held[wire], sent);
    if (sent && merging && wire === "records") sent = mergedItems(held[wire], sent);
    if (sent && wire === "labels" && Object.values(sent).includes(null))
      throw new Rejection(422, "a null label");
    values[wire] = sent == null ? field.initial : field.store(sent);
  }
  if (has("derivedField") && "email" in values) {
    if (body.user_id) values.email = `${body.user_id.slice("user-".length)}@example.com`;
    values.user_id = values.email ? `user-${values.email.split("@")[0]}` : undefined;
  }
  if (has("rivalFields") && "content" in values) {
    if (body.template) values.content = "";
    else if (body.content) values.template = "";
  }
  return values;
}

/** The top-level fields that a JSON Patch touches, with their new values. */
export function bodyOfJsonPatch(held, edits) {
  if (!Array.isArray(edits)) throw new Rejection(400, "not a JSON Patch");
  const body = {};
  for (const { op, path, value } of edits) {
    const [wire, ...deeper] = path.split("/").slice(1);
    if (!["add", "replace", "remove"].includes(op) || deeper.length > 0) {
      throw new Rejection(422, `cannot ${op} ${path}`);
    }
    if (op !== "add" && held[wire] === undefined) throw new Rejection(422, `nothing to ${op} at ${path}`);
    body[wire] = op === "remove" ? null : value;
  }
  return body;
}
