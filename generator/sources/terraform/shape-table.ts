import type { Diagnostics } from "../../model/diagnostics.js";
import type { Shape, ShapeId, Struct, TerraformMember, TerraformResource } from "../../model/terraform.js";
import { legalName, pascal } from "./casing.js";
import type { ClassNames, Nameable } from "./class-names.js";
import { structOf, type Field, type StructNode } from "./fields.js";
import { nameMembers, type Host } from "./member-names.js";
import { repeatedAncestor } from "./recursion.js";

/** Turns trees of fields into members, and keeps each distinct shape once. */
export class ShapeTable {
  readonly shapes: Shape[] = [];
  readonly #ids = new Map<string, ShapeId>();
  readonly #diagnostics: Diagnostics;
  #count = 0;

  constructor(diagnostics: Diagnostics) {
    this.#diagnostics = diagnostics;
  }

  add(item: Nameable, { structNames }: ClassNames): Pick<TerraformResource, "members" | "structs"> {
    const structs: Struct[] = [];
    /** A struct that contains itself needs its id before it is complete, so it equals no other. */
    const recursive = new Map<Field, ShapeId>();

    const shapeOf = (field: Field, node: StructNode, ancestors: readonly Field[]): ShapeId => {
      const repeated = repeatedAncestor(field, ancestors);
      if (repeated) {
        const id = recursive.get(repeated) ?? this.#count++;
        recursive.set(repeated, id);
        return id;
      }
      const { fields, ...placement } = node;
      const members = membersOf(fields, "struct", [...ancestors, field]);
      const content = { ...placement, layers: field.type.layers, members };
      const id = recursive.get(field) ?? this.#intern(JSON.stringify(content));
      this.shapes[id] ??= { label: legalName(pascal(field.wireName)), ...content };
      structs.push({ name: structNames.get(node) ?? "", shape: id });
      return id;
    };

    const membersOf = (
      fields: readonly Field[],
      host: Host,
      ancestors: readonly Field[],
    ): TerraformMember[] => {
      const namesOf = nameMembers(fields, host, this.#diagnostics);
      return fields.map((field) => {
        const { wireName, input, writeOnly, doc, deprecated } = field;
        const { layers, element } = field.type;
        const type = {
          layers,
          element: typeof element === "string" ? element : shapeOf(field, element, ancestors),
        };
        const { name, putName, resetName, inputName } = namesOf(field);
        return { name, putName, resetName, inputName, wireName, type, input, writeOnly, doc, deprecated };
      });
    };

    const nodes = item.fields.map(structOf);
    const members = membersOf(item.fields, item.mode, []).map((member, index) => {
      const node = nodes[index];
      return node ? { ...member, structName: structNames.get(node) } : member;
    });
    return { members, structs };
  }

  #intern(key: string): ShapeId {
    let id = this.#ids.get(key);
    if (id === undefined) this.#ids.set(key, (id = this.#count++));
    return id;
  }
}
