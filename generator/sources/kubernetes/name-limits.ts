import { asArray, asObject, asString, descend, type JsonObject, type Trail } from "../../load/document.js";
import { typeAt } from "../../model/types.js";
import { documentation, listedValues } from "../json-schema/keywords.js";
import { METADATA_DOC, field, setFields, type FieldContext } from "./fields.js";
import type { Kind, NameLimits } from "./kind.js";

const RULES = "x-kubernetes-validations";
/** The only parts of its metadata that a CRD may restrict. */
const NAME_FIELDS = ["name", "generateName"];

function namesIn(schema: JsonObject): string[] {
  return (listedValues(schema) ?? []).filter((value) => typeof value === "string");
}

function describe(key: string, schema: JsonObject): string | undefined {
  const names = namesIn(schema).map((name) => `\`${JSON.stringify(name)}\``);
  const facts = [
    names.length > 0 && `Must be ${names.join(" or ")}.`,
    documentation({ ...schema, description: undefined }),
  ].filter(Boolean);
  return facts.length > 0 ? `\`${key}\`: ${facts.join("\n")}` : undefined;
}

/** What the root schema of a CRD demands of an object's name, where it demands anything. */
export function nameLimitsOf(root: JsonObject, trail: Trail): NameLimits | undefined {
  const metadata = asObject(asObject(root.properties).metadata);
  const schemaOf = (key: string): JsonObject => asObject(asObject(metadata.properties)[key]);
  const rules = asArray(root[RULES]).filter((each) =>
    asString(asObject(each).rule)?.includes("self.metadata."),
  );
  const notes = [
    ...NAME_FIELDS.map((key) => describe(key, schemaOf(key))),
    documentation({ [RULES]: [...asArray(metadata[RULES]), ...rules] }),
  ].filter(Boolean);
  if (notes.length === 0) return undefined;
  return {
    doc: notes.join("\n\n"),
    names: namesIn(schemaOf("name")),
    trail: descend(trail, "properties", "metadata"),
  };
}

/**
 * Documents a kind's limits on its `metadata`. Only strict types hold the name to a list: the kind then has
 * metadata of its own, which no longer takes a plain `string` or a shared ObjectMeta.
 */
export function applyNameLimits(kind: Kind, { types, objectMeta, strict }: FieldContext): void {
  if (!kind.nameLimits) return;
  const { doc, names, trail } = kind.nameLimits;
  const draft = typeAt(types, kind.type);
  const isListed = strict && names.length > 0;
  let id = objectMeta;
  if (isListed) {
    const own = {
      ...typeAt(types, objectMeta),
      module: draft.module,
      path: [...draft.path, "metadata"],
      trail,
    };
    setFields(own, [
      field("name", { kind: "string", values: names }, { input: "required", output: "always" }),
    ]);
    id = types.push(own) - 1;
  }
  // A name that Pulumi or the server makes up is not on the list, so one must be given.
  const input = isListed ? "required" : "optional";
  setFields(draft, [field("metadata", { kind: "object", id }, { input, doc: `${METADATA_DOC}\n\n${doc}` })]);
}
