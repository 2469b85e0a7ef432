import { overrides } from "../documents";

export const templateOf = (path) => path.replace("/{apiVersion}", "").replace(/\{\w+\}/g, "{}");

const collectionOf = (resource) =>
  templateOf(resource.path ?? (resource.create.request ?? resource.create).split(" ")[1]);

/** Gives a field of a request the schema, or the place, that the overrides say it has. */
function correctField(request, path, field, { mayAdd, flatten }) {
  const keys = path.split(".");
  const name = keys.pop();
  const holder = keys.reduce((schema, key) => {
    const next = schema?.properties?.[key];
    return next?.items ?? next;
  }, request);
  if (!holder?.properties) return;
  // A field with `readAt` has a name of our own making.
  const added = field.add && field.input !== "none" && field.input && !field.readAt && mayAdd;
  if (field.schema && (added || name in holder.properties)) holder.properties[name] = flatten(field.schema);
  if (field.drop || field.input === "none") holder.required = holder.required.filter((each) => each !== name);
}

/** Applies to an operation's request what the overrides say the document has wrong. */
export function correct(method, template, operation, { documented, flatten }) {
  const { request } = operation;
  for (const resource of Object.values(overrides.resources)) {
    const collection = collectionOf(resource);
    const creates = method === "POST" && template === collection && !resource.create?.body;
    const updates = method === "PUT" && template === `${collection}/{}`;
    const fields = Object.entries(resource.fields ?? {});
    if (updates) {
      const { properties } = documented("POST", collection).request;
      for (const name of resource.updatable ?? []) request.properties[name] = properties[name] ?? flatten({});
    }
    if (creates || updates) {
      for (const [path, field] of fields) correctField(request, path, field, { mayAdd: creates, flatten });
    }
    // An action sends fields under names of its own.
    for (const { request: line, body } of resource.actions ?? []) {
      if (templateOf(line) !== `${method} ${template}` || Array.isArray(body)) continue;
      for (const [name, source] of Object.entries(body ?? {})) {
        const schema = resource.fields[String(source).slice(1)]?.schema;
        if (schema) request.properties[name] = flatten(schema);
      }
    }
  }
  return operation;
}
