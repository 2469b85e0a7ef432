// Builds small descriptions by hand, so that the runtime is tested apart from the inference.
export const string = { kind: "string" };
export const integer = { kind: "integer" };
export const boolean = { kind: "boolean" };
export const listOf = (items) => ({ kind: "array", items });
export const setOf = (items) => ({ kind: "array", items, unordered: true });
export const mapOf = (values) => ({ kind: "map", values });
export const object = (id) => ({ kind: "object", id });

/** A type from `{ name: { type, ... } }`. A field is an optional string, in snake case on the wire, unless it says more. */
export const typeOf = (fields) => ({
  properties: Object.entries(fields).map(([name, field]) => ({
    name,
    wireName: name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    type: string,
    input: "optional",
    output: "maybe",
    ...field,
  })),
});

/** A call whose path parameters are the parts of the id, in order. */
export const call = (method, path, rest = {}) => ({
  method,
  path,
  parameters: [...path.matchAll(/\{(\w+)\}/g)].map(([, name], id) => ({ in: "path", name, from: { id } })),
  ...rest,
});

export const TOKEN = "acme:index/thing:Thing";

/** An API with one resource at /things, whose inputs all update by PATCH unless `fixed` names them. */
export function thingApi(fields, { fixed = [], resource = {}, types = [], whole = false, ...rest } = {}) {
  const type = typeOf(fields);
  const inputs = type.properties.filter(({ input }) => input !== "none");
  const updatable = inputs.filter(({ name }) => !fixed.includes(name));
  const bodyOf = (sent) => sent.map(({ name, wireName }) => ({ at: [wireName], from: { field: [name] } }));
  const update = call(whole ? "PUT" : "PATCH", "/things/{id}", { body: bodyOf(updatable) });
  return {
    name: "acme",
    settings: [
      { name: "url" },
      { name: "token", secret: true, env: ["ACME_TOKEN"] },
      { name: "headers", secret: true },
      { name: "caCert" },
      { name: "proxy" },
    ],
    credentials: [{ in: "header", name: "Authorization", prefix: "Bearer ", setting: "token" }],
    types: [type, ...types.map(typeOf)],
    resources: [
      {
        name: "Thing",
        anchor: { path: "/things" },
        type: 0,
        id: [{ name: "id", at: ["id"] }],
        create: call("POST", "/things", { body: bodyOf(inputs) }),
        read: call("GET", "/things/{id}"),
        updates: [
          { call: update, fields: updatable.map(({ name }) => name), sends: whole ? "whole" : "changes" },
        ],
        delete: call("DELETE", "/things/{id}"),
        replaceOn: [],
        ...resource,
      },
    ],
    functions: [],
    ...rest,
  };
}
