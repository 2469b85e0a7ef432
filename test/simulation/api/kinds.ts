// The kinds of object that a mix serves: always things, and perhaps one kind beside or below them.
import { fieldsOf } from "./fields";

/**
 * `key` is what addresses an object: "id", "name" or "api_key", and nothing for a singleton. `uniqueNames`
 * means that a second create of one name cannot give a second object.
 */
export function kindsOf(has) {
  const all = fieldsOf(has);
  const only = (...names) => all.filter(({ name }) => names.includes(name));
  const without = (...names) => all.filter(({ name }) => !names.includes(name));
  const named = has("putByName", "upsertByPost", "nameInBody");
  const ordinary = { deletable: true, identified: has("creationTime", "uuid") };

  const Thing = {
    ...ordinary,
    path: "/things",
    key: named ? "name" : has("secretId") ? "api_key" : "id",
    uniqueNames: named || has("returnsExisting", "returnsExistingAs201"),
    upserts: has("putByName", "upsertByPost"),
    deletable: !has("noDelete"),
    fields: all,
  };
  Thing.parameter = Thing.key === "id" ? "thing_id" : Thing.key;
  const below = `/things/{${named ? "thing_name" : Thing.parameter}}`;

  const kinds = { Thing };
  if (has("children")) {
    const path = `${below}/parts`;
    kinds.ThingPart = { ...ordinary, path, key: "id", parameter: "part_id", nested: true, fields: all };
  }
  if (has("singleton", "resettingSingleton")) {
    const [deletable, fields] = [has("resettingSingleton"), without("name", "region")];
    kinds.Settings = { path: "/settings", singleton: true, deletable, fields };
  }
  if (has("rewrittenList", "mergedList")) {
    const item = { item: true, nested: true, uniqueNames: true, deletable: true };
    kinds.Rule = {
      ...item,
      path: `${below}/ruleset`,
      key: "name",
      fields: only("name", "note", "size", "tier"),
    };
  }
  return Object.entries(kinds).map(([name, kind]) => Object.assign(kind, { name }));
}

/** The fields that an update of this kind takes. */
export function updatableFields(kind, has) {
  const fixedName = kind.key === "name" && !has("renamesInPlace");
  return kind.fields.filter(({ name, createOnly }) => !createOnly && !(name === "name" && fixedName));
}
