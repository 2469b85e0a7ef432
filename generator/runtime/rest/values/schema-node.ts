import { groupBy } from "../../../model/group-by.js";
import type { ApiField, ApiType } from "../../../model/rest-api.js";
import { ANY, typeAt, type TypeId, type TypeRef } from "../../../model/types.js";

/** Keys of free-form maps that no schema can mark as secret, such as a webhook's `config.secret`. */
export const SECRET_KEY =
  /(password|passwd|passphrase|secret|token|(api|private|secret)[-_]?key|authorization)$/i;

/** "within" is a part of a larger secret, which a server that shows the whole has no reason to hold back. */
type Secrecy = "none" | "own" | "within";

const roots = new WeakMap<readonly ApiType[], Map<TypeId, SchemaNode>>();

/**
 * A place for a value, with what the description says of it. A union is seen as all its members at once,
 * because documents seldom say how to tell them apart.
 */
export class SchemaNode {
  readonly #types: readonly ApiType[];
  readonly #members: readonly TypeRef[];
  readonly #objects: readonly ApiType[];
  readonly #undeclared = new Map<Secrecy, SchemaNode>();
  #fields?: ReadonlyMap<string, SchemaNode>;
  #item?: SchemaNode;
  /** The field that holds the value, or that holds the list or map in which it sits. */
  readonly field: ApiField | undefined;
  readonly secrecy: Secrecy;

  constructor(
    types: readonly ApiType[],
    members: readonly TypeRef[],
    field?: ApiField,
    secrecy: Secrecy = "none",
  ) {
    this.#types = types;
    this.#members = members.flatMap((type) => (type.kind === "union" ? type.members : [type]));
    this.#objects = this.#members.flatMap((type) => (type.kind === "object" ? [typeAt(types, type.id)] : []));
    this.field = field;
    this.secrecy = secrecy;
  }

  static ofType(types: readonly ApiType[], id: TypeId): SchemaNode {
    const known = roots.get(types) ?? new Map<TypeId, SchemaNode>();
    const root = known.get(id) ?? new SchemaNode(types, [{ kind: "object", id }]);
    roots.set(types, known.set(id, root));
    return root;
  }

  accepts(kind: TypeRef["kind"]): boolean {
    return this.#members.some((type) => type.kind === kind || type.kind === "any");
  }

  /** The types that a value here may have, other than null. */
  get alternatives(): readonly TypeRef[] {
    return this.#members.filter((type) => type.kind !== "null");
  }

  get secret(): boolean {
    return this.secrecy !== "none";
  }

  get isUnion(): boolean {
    return this.alternatives.length > 1;
  }

  get isSet(): boolean {
    return this.#members.some((type) => type.kind === "array" && type.unordered);
  }

  get format(): string | undefined {
    return this.#members.flatMap((type) => ("format" in type ? (type.format ?? []) : []))[0];
  }

  /** A required field that may be null. Engines do not tell null from unset, so unset is sent as null. */
  get defaultsToNull(): boolean {
    return this.field?.input === "required" && this.#members.some((type) => type.kind === "null");
  }

  /** Whether an object here has keys besides its declared fields. */
  get isOpen(): boolean {
    return (
      this.fields.size === 0 ||
      this.#members.some((type) => type.kind === "map") ||
      this.#objects.some((type) => type.extra !== undefined)
    );
  }

  /** The declared fields by code name. */
  get fields(): ReadonlyMap<string, SchemaNode> {
    if (this.#fields) return this.#fields;
    const declared = this.#objects.flatMap((type) => type.properties);
    this.#fields = new Map(
      [...groupBy(declared, ({ name }) => name)].map(([name, fields]) => {
        const types = fields.map((field) => field.type);
        const secrecy = fields.some((field) => field.secret) ? "own" : this.#inherited;
        return [name, new SchemaNode(this.#types, types, fields[0], secrecy)];
      }),
    );
    return this.#fields;
  }

  get item(): SchemaNode {
    this.#item ??= this.#inner(
      this.#members.flatMap((type) => (type.kind === "array" ? [type.items] : [])),
      this.#inherited,
    );
    return this.#item;
  }

  child(key: string): SchemaNode {
    const declared = this.fields.get(key);
    if (declared) return declared;
    const secrecy = !this.secret && SECRET_KEY.test(key) ? "own" : this.#inherited;
    let child = this.#undeclared.get(secrecy);
    if (!child) {
      const values = this.#members.flatMap((type) => (type.kind === "map" ? [type.values] : []));
      child = this.#inner([...values, ...this.#objects.flatMap((type) => type.extra ?? [])], secrecy);
      this.#undeclared.set(secrecy, child);
    }
    return child;
  }

  get #inherited(): Secrecy {
    return this.secret ? "within" : "none";
  }

  #inner(members: readonly TypeRef[], secrecy: Secrecy): SchemaNode {
    return new SchemaNode(this.#types, members.length > 0 ? members : [ANY], this.field, secrecy);
  }
}
