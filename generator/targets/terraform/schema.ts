// The provider's schema. The provider serves it, and the docs and the CDKTF bindings are made from it.
import { DEFAULT_TIMEOUT_SECONDS, type ApiResource, type Json } from "../../model/rest-api.js";
import type { RestModel, RestResource } from "../../model/rest.js";
import type {
  AttributeSchema,
  AttributeSchemas,
  BlockSchema,
  BlockSchemas,
  ProviderSchema,
} from "../../model/terraform-schema.js";
import type { Documented } from "../../model/types.js";
import { nestedIn, type Attribute, type AttributeType } from "../../runtime/rest/terraform/attributes.js";
import { ID, NOTES, TIMED_OPERATIONS, TIMEOUTS } from "../../runtime/rest/terraform/blocks.js";
import { allowedValues } from "../../runtime/rest/values/limits.js";
import { refusesChange } from "../rest/changes.js";
import { providerProperties } from "../rest/settings.js";
import type { Catalogue, Entry } from "./catalogue.js";
import { ended } from "./prose.js";

const MOST_LISTED = 30;
const USAGES = {
  required: { required: true },
  optional: { optional: true, computed: true },
  none: { computed: true },
} as const;

function paragraphs(...texts: readonly (string | false | undefined)[]): string | undefined {
  return texts.flatMap((text) => (text && text.trim()) || []).join("\n\n") || undefined;
}

function ctyType(type: AttributeType): Json {
  return "element" in type ? [type.kind, ctyType(type.element)] : type.kind === "json" ? "string" : type.kind;
}

function notesOn({ key, type, node, input }: Attribute): string | undefined {
  if (key === undefined) return "The keys that have no attribute of their own, as a JSON object.";
  if (type.kind === "json")
    return node.accepts("string") ? "JSON text, or any other text as itself." : "JSON text.";
  const allowed = input === "none" ? undefined : allowedValues("element" in type ? node.item : node);
  return allowed && allowed.length <= MOST_LISTED
    ? `One of ${allowed.map((each) => `\`${each}\``).join(", ")}.`
    : undefined;
}

function noteOnChange({ key = "", input }: Attribute, resource: ApiResource): string | false {
  if (resource.replaceOn.includes(key)) return "A change replaces the resource.";
  return input !== "none" && refusesChange(resource, key) && "Cannot be changed.";
}

/** `resource` is for the top level of one. */
function attributeSchemas(attributes: readonly Attribute[], resource?: ApiResource): AttributeSchemas {
  const entries = attributes.map((attribute): [string, AttributeSchema] => {
    const { name, key, type, node, input, sensitive } = attribute;
    const { doc, deprecated }: Documented = (key !== undefined && (node.field as Documented)) || {};
    const nested = nestedIn(type);
    const mode = type.kind === "list" || type.kind === "map" ? type.kind : "single";
    return [
      name,
      {
        ...(nested
          ? { nested_type: { attributes: attributeSchemas(nested), nesting_mode: mode } }
          : { type: ctyType(type) }),
        description: paragraphs(
          doc,
          notesOn(attribute),
          attribute.neededToCreate && "Required, except of an imported object.",
          attribute.sendsNull && "The API requires it, so null is sent when it is left out.",
          resource && noteOnChange(attribute, resource),
        ),
        ...USAGES[input],
        sensitive: sensitive || undefined,
        // Terraform warns of each use of a deprecated output, a reference to the whole resource included.
        deprecated: (deprecated !== undefined && input !== "none") || undefined,
      },
    ];
  });
  return Object.fromEntries(entries);
}

function resourceSchema({
  attributes,
  origin: { doc, deprecated, binding },
}: Entry<RestResource>): BlockSchema {
  const timeouts = TIMED_OPERATIONS.map((name) => {
    const description = `A duration, such as \`90s\` or \`1h\`. By default \`${(binding.timeouts?.[name] ?? DEFAULT_TIMEOUT_SECONDS) / 60}m\`.`;
    return [name, { type: "string", description, optional: true }] as const;
  });
  return {
    description: paragraphs(
      doc,
      !binding.delete && "Destroying this resource only forgets it: the object stays as it is.",
    ),
    deprecated: deprecated !== undefined || undefined,
    attributes: {
      ...attributeSchemas(attributes, binding),
      [ID]: { type: "string", description: "The object's own id, without its parents'.", computed: true },
      [NOTES]: {
        type: "string",
        description: "The provider's own record of the object.",
        computed: true,
        sensitive: true,
      },
    },
    block_types: {
      [TIMEOUTS]: { nesting_mode: "single", block: { attributes: Object.fromEntries(timeouts) } },
    },
  };
}

function settingSchemas(settings: readonly Attribute[], { connection }: RestModel): AttributeSchemas {
  const described = connection.settings.map((setting) => ({ ...setting, doc: ended(setting.doc) }));
  const docs = new Map(
    providerProperties({ ...connection, settings: described }).map(({ name, doc }) => [name, doc]),
  );
  const respelt = (doc = ""): string =>
    settings.reduce((text, { key, name }) => text.replaceAll(`\`${key}\``, `\`${name}\``), doc);
  return Object.fromEntries(
    settings.map(({ name, key = "", type, sensitive }) => [
      name,
      {
        type: ctyType(type),
        description: respelt(docs.get(key)) || undefined,
        optional: true,
        sensitive: sensitive || undefined,
      },
    ]),
  );
}

export function providerSchema(
  { settings, resources, dataSources }: Catalogue,
  model: RestModel,
): ProviderSchema {
  const byType = <Origin>(
    entries: readonly Entry<Origin>[],
    blockOf: (entry: Entry<Origin>) => BlockSchema,
  ): BlockSchemas => Object.fromEntries(entries.map((entry) => [entry.type, { block: blockOf(entry) }]));
  return {
    provider: { block: { attributes: settingSchemas(settings, model) } },
    resource_schemas: byType(resources, resourceSchema),
    data_source_schemas: byType(dataSources, ({ attributes, origin }) => ({
      description: paragraphs(origin.doc),
      deprecated: origin.deprecated !== undefined || undefined,
      // A look-up leaves out an argument that is not set.
      attributes: attributeSchemas(attributes.map((each) => ({ ...each, sendsNull: false }))),
    })),
  };
}
