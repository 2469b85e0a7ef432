// The entries for the overrides file that refusals offer.
import type { ApiField, ApiResource, Json, JsonPath } from "../../../model/rest-api.js";
import { messagesIn, bodyOf, type ApiResponse } from "../http/responses.js";
import type { Override } from "../values/refusal.js";
import type { SchemaNode } from "../values/schema-node.js";
import type { Value } from "../values/value.js";

type Entry = Readonly<Record<string, Json>>;

/** JSON is YAML too, which keeps text from a document or a server as text. */
function flow(value: Json): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  return `{ ${linesOf(value as Entry).join(", ")} }`;
}

function linesOf(entry: Entry): string[] {
  return Object.entries(entry).map(([key, value]) => {
    const plain = /^[A-Za-z_][\w.]*$/.test(key) && !/^(?:null|true|false|y|n|yes|no|off)$/i.test(key);
    return `${plain ? key : JSON.stringify(key)}: ${flow(value)}`;
  });
}

export function overrideFor({ name, anchor }: ApiResource, when: string, entry: Entry): Override {
  const lines = linesOf({ ...(anchor && !("create" in anchor && "create" in entry) && anchor), ...entry });
  return { when, yaml: ["resources:", `  ${name}:`, ...lines.map((line) => `    ${line}`)].join("\n") };
}

export function alwaysNewOverride(resource: ApiResource): Override {
  return overrideFor(resource, "this create always makes a new object", { existing: "never" });
}

/** An envelope at `place`, unless that is the object's own id, which would serve no other. */
export function unwrapOverride(
  resource: ApiResource,
  place: JsonPath,
  address: readonly Value[],
): Override | undefined {
  if (place.includes(String(address.at(-1)))) return undefined;
  const when = "this resource's answers are always so (under `defaults`, the same key serves the whole API)";
  return overrideFor(resource, when, { unwrap: place.join(".") });
}

/** A field's name in the overrides. */
export function overrideKey(field: ApiField | undefined): string {
  return field?.overrideKey ?? field?.wireName ?? "";
}

export function overrideKeys(node: SchemaNode, names: readonly string[]): string[] {
  return names.map((name) => overrideKey(node.child(name).field));
}

/** An action on a write that the document has and no call makes, where one takes all of these fields. */
export function actionOverride(
  resource: ApiResource,
  node: SchemaNode,
  names: readonly string[],
): Override | undefined {
  const spare = resource.spareWrites?.find(({ fields }) => names.every((name) => fields.includes(name)));
  if (!spare || names.length === 0) return undefined;
  const keys = overrideKeys(node, names);
  return overrideFor(resource, `${spare.request} is what changes it`, {
    actions: [{ on: keys, request: spare.request, body: keys }],
  });
}

/** Takes this answer to mean that an object is not there. Its words end where they name the object. */
export function goneOverride(
  resource: ApiResource,
  response: ApiResponse,
  address: readonly Value[],
): Override {
  const [said = ""] = messagesIn(bodyOf(response));
  const own = String(address.at(-1) ?? "");
  const words = /^[\w ]*/.exec(said)?.[0].split(" ") ?? [];
  const end = words.findIndex((word) => word !== "" && own.split(/\W/).includes(word));
  const text = words
    .slice(0, end < 0 ? undefined : end)
    .join(" ")
    .trim();
  const match: Entry = { status: response.status, ...(text !== "" && { bodyIncludes: text }) };
  return overrideFor(resource, "this answer means that there is no such object", {
    goneOn: [...((resource.goneOn ?? []) as unknown as Entry[]), match],
  });
}
