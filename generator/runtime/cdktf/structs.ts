import {
  ComplexList,
  ComplexMap,
  ComplexObject,
  MapList,
  ref,
  Token,
  Tokenization,
  type IInterpolatingParent,
} from "cdktf";
import { layerSuffix, type Layer } from "../../model/terraform.js";
import { hclString } from "./hcl.js";
import { defineMembers, referenceStorage } from "./members.js";
import { named, type HolderClass, type StructClass, type StructTable, type Values } from "./tables.js";

/** The published bindings put a key in the reference as it stands, so their users quote it themselves. */
function keyExpression(key: string): string {
  return Token.isUnresolved(key) || /^".*"$/.test(key) ? key : hclString(key);
}

function listOfStructs(Element: HolderClass): HolderClass {
  return class extends ComplexList {
    get(index: number): object {
      return new Element(this.terraformResource, this.terraformAttribute, index, this.wrapsSet);
    }
  } as unknown as HolderClass;
}

function mapOfStructs(Element: HolderClass): HolderClass {
  return class extends ComplexMap {
    get(key: string): object {
      return new Element(this.terraformResource, this.terraformAttribute, keyExpression(key));
    }
  } as unknown as HolderClass;
}

function collectionOfCollections(layer: Layer, Element: HolderClass, elementLayer: Layer): HolderClass {
  const Base = (layer === "map" ? ComplexMap : MapList) as unknown as new () => { readonly fqn: string };
  return class extends Base {
    get(position: string | number): object {
      const parent = { interpolationForAttribute: (path: string) => ref(`${this.fqn}${path}`) };
      const index = typeof position === "string" ? keyExpression(position) : position;
      return new Element(parent, `[${index}]`, elementLayer === "set");
    }
  } as unknown as HolderClass;
}

function collectionsAround(
  Struct: HolderClass,
  { name, layers = [], singleton }: StructTable,
): HolderClass[] {
  const classes: HolderClass[] = [];
  let inner: { Class: HolderClass; layer: Layer } | undefined;
  for (const layer of singleton ? [] : [...layers].reverse()) {
    const Class = inner
      ? collectionOfCollections(layer, inner.Class, inner.layer)
      : (layer === "map" ? mapOfStructs : listOfStructs)(Struct);
    classes.push(named(`${inner?.Class.name ?? name}${layerSuffix(layer)}`, Class));
    inner = { Class, layer };
  }
  return classes;
}

/** The OutputReference class of a struct. */
export function structClass(table: StructTable): StructClass {
  const { layers = [], singleton, takesToken, members } = table;
  const inputs = members.filter(({ input }) => input);

  class Struct extends ComplexObject {
    static readonly table = table;
    static readonly collections = collectionsAround(Struct as unknown as HolderClass, table);

    /** An empty block is not the same as no block. */
    #isEmpty = false;
    #token: unknown;

    constructor(
      parent: IInterpolatingParent,
      attribute: string,
      position?: number | string,
      fromSet = false,
    ) {
      super(parent, attribute, fromSet, singleton ? 0 : layers.length > 0 ? position : undefined);
    }

    get internalValue(): unknown {
      if (this.#token) return this.#token;
      const entries = inputs
        .map((member) => [member.name, referenceStorage.read(this, member)])
        .filter(([, value]) => value !== undefined);
      return entries.length > 0 || this.#isEmpty ? Object.fromEntries(entries) : undefined;
    }

    set internalValue(value: Values | undefined) {
      this.#token = takesToken && Tokenization.isResolvable(value) ? value : undefined;
      this.#isEmpty = value !== undefined && !this.#token && Object.keys(value).length === 0;
      if (this.#token) return;
      for (const member of inputs) referenceStorage.write(this, member, value?.[member.name]);
    }
  }

  defineMembers(Struct.prototype, members, referenceStorage);
  return named(`${table.name}OutputReference`, Struct) as unknown as StructClass;
}
