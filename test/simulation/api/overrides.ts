// All that a mix's document leaves out, as its user would write it in an overrides file.

const FIELD_RULES = {
  groups: { set: true },
  quota: { rewritten: true },
  user_id: { input: "none" },
  template: { input: "none" },
};

const TASK = { request: "GET /tasks/{task_id}", field: "status", ready: ["succeeded"], failed: ["failed"] };

function itemEntry(kind, { has }) {
  const merges = has("mergedList") ? { put: { change: "put" }, remove: { change: "remove" } } : undefined;
  return { itemOf: kind.path, list: "rules", id: "name", merges };
}

function objectEntry(kind, { has }) {
  const path = kind.upserts ? `${kind.path}/{name}` : kind.path;
  // A JSON Patch's schema does not say which fields it takes.
  const hidesFixedName = has("jsonPatch") && kind.key === "name" && !kind.upserts && !has("renamesInPlace");
  const ruled = kind.fields.filter(({ wire }) => wire in FIELD_RULES);
  return {
    path,
    fields: Object.fromEntries(ruled.map(({ wire }) => [wire, FIELD_RULES[wire]])),
    ...(!kind.singleton && { replaceOn: hidesFixedName ? ["region", "name"] : ["region"] }),
    ...(kind.key === "api_key" && { id: "api_key" }),
    ...(kind.upserts && has("upsertByPost") && { update: `POST ${path}`, updates: "inputs" }),
    ...(has("resettingPatch") && { updates: "whole" }),
    ...(has("tasks") && { task: { ...TASK, ...(kind.key === "id" && { id: "resource_id" }) } }),
    ...(kind.uniqueNames && has("returnsExistingAs201") && { existing: "likely" }),
    ...(has("goneIsFlagged") && !kind.singleton && { goneWhen: { deleted: [true] } }),
  };
}

export function overridesFor(mix) {
  const unwrap = mix.has("undeclaredEnvelope") ? "data" : undefined;
  const entries = mix.kinds.map((kind) => [kind.name, (kind.item ? itemEntry : objectEntry)(kind, mix)]);
  return { defaults: { unwrap }, resources: Object.fromEntries(entries) };
}
