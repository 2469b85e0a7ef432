import type { Diagnostics } from "../../model/diagnostics.js";
import type {
  Shape,
  ShapeId,
  Struct,
  TerraformMember,
  TerraformResource,
  ValueType,
} from "../../model/terraform.js";
import { legalName, pascal } from "./casing.js";
import type { ClassNames, Nameable } from "./class-names.js";
import { structOf, type Field, type StructNode } from "./fields.js";
import { nameMembers, type Host } from "./member-names.js";
import { repeatedAncestor } from "./recursion.js";

/** A field whose struct, if it has one, is in the table. */
interface TypedField {
  readonly field: Field;
  readonly type: ValueType;
}

/** The state of the walk through one resource. */
interface Walk {
  readonly structNames: ClassNames["structNames"];
  readonly structs: Struct[];
  readonly ancestors: Field[];
  /** A struct that contains itself needs its id before it is complete, so it equals no other. */
  readonly recursive: Map<Field, ShapeId>;
}

/** Turns trees of fields into members, and keeps each distinct shape once. */
export class ShapeTable {
  readonly shapes: Shape[] = [];
  readonly #ids = new Map<string, ShapeId>();
  /** Numbers for the comments, to keep the keys of `#ids` short. */
  readonly #texts = new Map<string | undefined, number>();
  readonly #diagnostics: Diagnostics;
  #count = 0;

  constructor(diagnostics: Diagnostics) {
    this.#diagnostics = diagnostics;
  }

  add(
    { fields, mode }: Nameable,
    { structNames }: ClassNames,
  ): Pick<TerraformResource, "members" | "structs"> {
    const walk: Walk = { structNames, structs: [], ancestors: [], recursive: new Map() };
    const nodes = fields.map(structOf);
    const members = this.#members(this.#typed(fields, walk), mode).map((member, index) => {
      const node = nodes[index];
      return node ? { ...member, structName: structNames.get(node) } : member;
    });
    return { members, structs: walk.structs };
  }

  #typed(fields: readonly Field[], walk: Walk): TypedField[] {
    return fields.map((field) => {
      const { layers, element } = field.type;
      return {
        field,
        type: {
          layers,
          element: typeof element === "string" ? element : this.#shapeOf(field, element, walk),
        },
      };
    });
  }

  #shapeOf(field: Field, node: StructNode, walk: Walk): ShapeId {
    const { ancestors, recursive } = walk;
    const repeated = repeatedAncestor(field, ancestors);
    if (repeated) return this.#idFor(repeated, recursive);

    ancestors.push(field);
    const typed = this.#typed(node.fields, walk);
    ancestors.pop();
    const { syntax, singleton, takesToken } = node;
    const { layers } = field.type;
    let key = `${syntax} ${singleton} ${takesToken} ${layers.join()}`;
    for (const member of typed) key += this.#describe(member);

    const id = recursive.get(field) ?? this.#idFor(key, this.#ids);
    this.shapes[id] ??= {
      label: legalName(pascal(field.wireName)),
      syntax,
      layers,
      singleton,
      takesToken,
      members: this.#members(typed, "struct"),
    };
    walk.structs.push({ name: walk.structNames.get(node) ?? "", shape: id });
    return id;
  }

  #idFor<Key>(key: Key, ids: Map<Key, ShapeId>): ShapeId {
    let id = ids.get(key);
    if (id === undefined) ids.set(key, (id = this.#count++));
    return id;
  }

  #describe({ field: { wireName, input, writeOnly, doc, deprecated }, type }: TypedField): string {
    const notes = `${this.#textNumber(doc)} ${this.#textNumber(deprecated)}`;
    return `;${wireName} ${input} ${writeOnly} ${type.layers.join()} ${type.element} ${notes}`;
  }

  #textNumber(text: string | undefined): number {
    let number = this.#texts.get(text);
    if (number === undefined) this.#texts.set(text, (number = this.#texts.size));
    return number;
  }

  #members(typed: readonly TypedField[], host: Host): TerraformMember[] {
    const namesOf = nameMembers(
      typed.map(({ field }) => field),
      host,
      this.#diagnostics,
    );
    return typed.map(({ field, type }) => {
      const { wireName, input, writeOnly, doc, deprecated } = field;
      const { name, putName, resetName, inputName } = namesOf(field);
      return { name, putName, resetName, inputName, wireName, type, input, writeOnly, doc, deprecated };
    });
  }
}
