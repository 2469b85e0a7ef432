// The top level of the provider, of each resource and of each data source.
import type { ApiFunction, ApiResource, RestApi } from "../../../model/rest-api.js";
import { snakeName } from "../../../model/words.js";
import { settingsNode } from "../http/connection.js";
import { addressFields } from "../lifecycle/address.js";
import { isNeverRead } from "../lifecycle/observe.js";
import { SchemaNode } from "../values/schema-node.js";
import { attributesOf, freeName, type Attribute, type AttributeType, type Mapping } from "./attributes.js";

/** What a generated provider carries. */
export interface TerraformApi extends RestApi {
  /** Parallel to `resources`. */
  readonly resourceTypes: readonly string[];
  /** Parallel to `functions`. */
  readonly dataSourceTypes: readonly string[];
}

export const ID = "id";
export const TIMEOUTS = "timeouts";
/** An attribute and not private data, which Terraform withholds from the delete of a tainted resource. */
export const NOTES = "provider_notes";
export const TIMED_OPERATIONS = ["create", "update", "delete"] as const;
const META_ARGUMENTS = [
  "count",
  "for_each",
  "provider",
  "depends_on",
  "lifecycle",
  "connection",
  "provisioner",
  "locals",
  "dynamic",
];

/** Attributes under names that `reserved` and their neighbours leave free. */
function settled(attributes: readonly Attribute[], reserved: readonly string[]): Attribute[] {
  const taken = new Set(reserved);
  const own = new Set(attributes.map(({ name }) => name));
  return attributes.map((attribute) => {
    const name = freeName(
      attribute.name,
      (each) => taken.has(each) || (each !== attribute.name && own.has(each)),
    );
    taken.add(name);
    return { ...attribute, name };
  });
}

/** All but `id`, the timeouts and the notes, which every resource has. */
export function resourceBlock({ types }: Pick<RestApi, "types">, resource: ApiResource): Mapping {
  const { attributes, cutAt } = attributesOf(SchemaNode.ofType(types, resource.type));
  const declared = attributes.flatMap((each) => {
    // A config that is generated for an import lacks what is not read, and what is sensitive.
    const isUnseen = each.sensitive || isNeverRead(each.node) || each.node.field?.sentOnly;
    const isRelaxed =
      each.input === "required" && isUnseen && resource.read && !addressFields(resource).includes(each.name);
    return each.key === undefined
      ? []
      : isRelaxed
        ? { ...each, input: "optional" as const, neededToCreate: true }
        : each;
  });
  return { attributes: settled(declared, [...META_ARGUMENTS, ID, TIMEOUTS, NOTES]), cutAt };
}

export interface DataSourceBlock extends Mapping {
  readonly args: readonly Attribute[];
  /** The attributes that the result fills, with any argument that is not given. */
  readonly results: readonly Attribute[];
}

export function dataSourceBlock({ types }: Pick<RestApi, "types">, fn: ApiFunction): DataSourceBlock {
  const given = attributesOf(SchemaNode.ofType(types, fn.args));
  const read = attributesOf(SchemaNode.ofType(types, fn.result), true);
  const isPlain = (type: AttributeType): boolean => !("element" in type || "attributes" in type);
  const twinOf = ({ key, type }: Attribute, others: Mapping): Attribute | undefined =>
    others.attributes.find((other) => other.key === key && isPlain(type) && other.type.kind === type.kind);
  const args = given.attributes.map((each) => ({
    ...each,
    sensitive: each.sensitive || twinOf(each, read)?.sensitive === true,
  }));
  const attributes = settled(
    [...args, ...read.attributes.filter((each) => !twinOf(each, given))],
    META_ARGUMENTS,
  );
  return {
    attributes,
    args: attributes.slice(0, args.length),
    results: attributes.filter((each, index) => index >= args.length || twinOf(each, read)),
    cutAt: read.cutAt ?? given.cutAt,
  };
}

export function providerBlock(api: Pick<RestApi, "settings">): Mapping {
  const text: AttributeType = { kind: "string" };
  const attributes = [...settingsNode(api).fields].map(([key, node]): Attribute => {
    const type: AttributeType = key === "headers" ? { kind: "map", element: text } : text;
    return { name: snakeName(key), key, type, node, input: "optional", sensitive: node.secret };
  });
  return { attributes: settled(attributes, ["alias", "version", "source", ...META_ARGUMENTS]) };
}
