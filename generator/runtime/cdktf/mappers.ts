import { hashMapper, isComplexElement, listMapper, Token, Tokenization } from "cdktf";
import { upperFirst } from "../../model/identifiers.js";
import { layerSuffix, type Layer } from "../../model/terraform.js";
import { hclAttribute, hclString } from "./hcl.js";
import type { Member, StructClass, StructTable, Values } from "./tables.js";

type Mapper = (value: unknown) => unknown;
type Entry = readonly [string, unknown];

function isRecord(value: unknown): value is Values {
  return (
    typeof value === "object" && value !== null && !Array.isArray(value) && !Tokenization.isResolvable(value)
  );
}

function throughLayers(layers: readonly Layer[], isBlock: boolean, element: Mapper): Mapper {
  return layers.reduceRight<Mapper>((inner, layer) => {
    if (layer !== "map") return listMapper(inner, isBlock);
    // A dynamic attribute is typed as a map, but it takes any value.
    return (value) => (isRecord(value) ? hashMapper(inner)(value) : value);
  }, element);
}

function mapStructs(table: StructTable, element: Mapper, value: unknown): unknown {
  return throughLayers(table.singleton ? [] : (table.layers ?? []), table.syntax === "block", element)(value);
}

function structMapper(convert: (struct: Values) => Values): Mapper {
  return (struct) => {
    if (struct === undefined || struct === null || Tokenization.isResolvable(struct)) return struct;
    if (isComplexElement(struct)) {
      throw new Error(
        "A complex element was used as configuration. Refer to its attributes one by one instead.",
      );
    }
    return convert(struct as Values);
  };
}

export function toJson(member: Member, value: unknown): unknown {
  const struct = member.struct?.();
  if (struct) return mapStructs(struct.table, jsonMapper(struct), value);
  return throughLayers(member.layers ?? [], false, (element) => element)(value);
}

export function jsonMapper({ table }: StructClass): Mapper {
  return structMapper((struct) => {
    const entries = table.members
      .filter(({ input }) => input)
      .map((member): Entry => [member.wire, toJson(member, struct[member.name])]);
    // Terraform refuses a value of an object type that lacks any of its attributes.
    const complete = table.syntax === "object" && entries.some(([, value]) => value !== undefined);
    return Object.fromEntries(complete ? entries.map(([wire, value]) => [wire, value ?? null]) : entries);
  });
}

/** The framework's own name for a type, such as "stringList", by which its renderer picks a form. */
function storageClass(element: string, layers: readonly Layer[]): string {
  return element + layers.map(layerSuffix).join("");
}

function structToHcl(member: Member, struct: StructClass, value: unknown, owner: string): Entry[] {
  const { syntax, layers = [] } = struct.table;
  const name =
    owner +
    member.wire
      .split(/_|(?<=\d)/)
      .map(upperFirst)
      .join("");
  const asBlocks = syntax === "block" || (syntax === "object" && layers.length <= 1 && layers[0] !== "map");
  if (!asBlocks) return [[member.wire, hclAttribute(toJson(member, value))]];

  const mapped = mapStructs(struct.table, hclMapper(struct, name), value);
  if (layers[0] === "map" && isRecord(mapped)) {
    return Object.entries(mapped).map(([label, block]) => [
      `${member.wire} ${hclString(label)}`,
      { value: block, isBlock: true, type: "struct", storageClassType: name },
    ]);
  }
  const storageClassType = storageClass(name, layers);
  return [[member.wire, { value: mapped, isBlock: true, type: layers[0] ?? "struct", storageClassType }]];
}

/** The attributes that a member adds for the HCL renderer. `owner` is the name of its struct or class. */
export function toHcl(member: Member, value: unknown, owner: string): Entry[] {
  if (value === undefined) return [];
  const struct = member.struct?.();
  if (struct) return structToHcl(member, struct, value, owner);

  const { wire, type = "any", layers = [] } = member;
  const json = toJson(member, value);
  const renderable = layers.length <= 1 && (type !== "any" || isRecord(value) || Token.isUnresolved(value));
  if (!renderable) return [[wire, hclAttribute(json)]];
  const storageClassType = storageClass(type, layers);
  return [[wire, { value: json, isBlock: false, type: layers[0] ?? "simple", storageClassType }]];
}

export function hclMapper({ table }: StructClass, name: string): Mapper {
  return structMapper((struct) =>
    Object.fromEntries(
      table.members.flatMap((member) => (member.input ? toHcl(member, struct[member.name], name) : [])),
    ),
  );
}
