import { groupBy } from "../../../model/group-by.js";
import type { ApiField, ApiType } from "../../../model/rest-api.js";
import { ANY, typeAt, type TypeId, type TypeRef } from "../../../model/types.js";

/** Keys of free-form maps that no schema can mark as secret, such as a webhook's `config.secret`. */
export const SECRET_KEY =
  /(password|passwd|passphrase|secret|token|(api|private|secret)[-_]?key|authorization)$/i;

/**
 * A place for a value, with what the description says of it. A union is seen as all its members at once,
 * because documents seldom say how to tell them apart.
 */
export class SchemaNode {
  readonly #types: readonly ApiType[];
  readonly #members: readonly TypeRef[];
  readonly #objects: readonly ApiType[];
  #fields?: ReadonlyMap<string, SchemaNode>;
  #item?: SchemaNode;
  /** The field that holds the value, or that holds the list or map in which it sits. */
  readonly field: ApiField | undefined;
  readonly secret: boolean;

  constructor(types: readonly ApiType[], members: readonly TypeRef[], field?: ApiField, secret = false) {
    this.#types = types;
    this.#members = members.flatMap((type) => (type.kind === "union" ? type.members : [type]));
    this.#objects = this.#members.flatMap((type) => (type.kind === "object" ? [typeAt(types, type.id)] : []));
    this.field = field;
    this.secret = secret || field?.secret === true;
  }

  static ofType(types: readonly ApiType[], id: TypeId): SchemaNode {
    return new SchemaNode(types, [{ kind: "object", id }]);
  }

  accepts(kind: TypeRef["kind"]): boolean {
    return this.#members.some((type) => type.kind === kind || type.kind === "any");
  }

  get isUnion(): boolean {
    return this.#members.filter((type) => type.kind !== "null").length > 1;
  }

  get isMap(): boolean {
    return this.#members.some((type) => type.kind === "map");
  }

  /** Undefined where the description does not say whether order matters. */
  get isSet(): boolean | undefined {
    return this.#members.find((type) => type.kind === "array")?.unordered;
  }

  get isTime(): boolean {
    return this.#members.some((type) => type.kind === "string" && type.format === "date-time");
  }

  /** Whether an object here has keys besides its declared fields. */
  get isOpen(): boolean {
    return this.fields.size === 0 || this.isMap || this.#objects.some((type) => type.extra !== undefined);
  }

  /** The declared fields by code name. */
  get fields(): ReadonlyMap<string, SchemaNode> {
    if (this.#fields) return this.#fields;
    const declared = this.#objects.flatMap((type) => type.properties);
    const variants = groupBy(declared, ({ name }) => name);
    this.#fields = new Map(
      [...variants].map(([name, fields]) => {
        const types = fields.map((field) => field.type);
        const secret = fields.some((field) => field.secret);
        return [name, new SchemaNode(this.#types, types, fields[0], secret)];
      }),
    );
    return this.#fields;
  }

  get item(): SchemaNode {
    this.#item ??= this.#inner(this.#members.flatMap((type) => (type.kind === "array" ? [type.items] : [])));
    return this.#item;
  }

  child(key: string): SchemaNode {
    return (
      this.fields.get(key) ??
      this.#inner(
        [
          ...this.#members.flatMap((type) => (type.kind === "map" ? [type.values] : [])),
          ...this.#objects.flatMap((type) => type.extra ?? []),
        ],
        SECRET_KEY.test(key),
      )
    );
  }

  #inner(members: readonly TypeRef[], secret = false): SchemaNode {
    return new SchemaNode(
      this.#types,
      members.length > 0 ? members : [ANY],
      this.field,
      secret || this.secret,
    );
  }
}
