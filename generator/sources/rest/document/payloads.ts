import { asBoolean, type JsonObject, type SourceDocument, type Trail } from "../../../load/document.js";
import type { Located } from "../../../load/refs.js";
import type { Diagnostics } from "../../../model/diagnostics.js";
import type { RestField } from "../../../model/rest.js";
import { LIMIT_KEYWORDS, type Json, type JsonPath, type Limits } from "../../../model/rest-api.js";
import { ANY, typeAt, unionOf, type TypeId, type TypeRef } from "../../../model/types.js";
import { Lowering, type Dialect, type DraftType } from "../../json-schema/lower.js";
import {
  isJsonPatch,
  isSpoken,
  parametersSchema,
  requestContent,
  responseContent,
  type Content,
} from "./content.js";
import type { DeclaredParameter, Operation } from "./operations.js";

export interface Payload {
  readonly mediaType: string;
  readonly type: TypeRef;
}

const SECRET_MARKS = ["x-secret", "x-sensitive", "x-ms-secret", "x-speakeasy-param-sensitive"];

export function membersOf(type: TypeRef): readonly TypeRef[] {
  return type.kind === "union" ? type.members : [type];
}

export function isNullable(type: TypeRef): boolean {
  return hasKind(type, "null");
}

export function isScalar({ kind }: TypeRef): boolean {
  return kind === "string" || kind === "integer" || kind === "number" || kind === "boolean";
}

export function isBinary(type: TypeRef): boolean {
  return type.kind === "string" && type.format === "binary";
}

export function hasKind(type: TypeRef, kind: TypeRef["kind"]): boolean {
  return type.kind === "union" ? type.members.some((member) => member.kind === kind) : type.kind === kind;
}

export function itemsOf(type: TypeRef | undefined): TypeRef | undefined {
  return type && membersOf(type).find((member) => member.kind === "array")?.items;
}

/** The value that stands for "not set", where the schema allows one. */
export function emptyValue(type: TypeRef, defaultValue?: unknown, notes: JsonObject = {}): Json | undefined {
  if (isNullable(type)) return null;
  if (defaultValue !== undefined) return defaultValue as Json;
  if (type.kind === "array") return notes.minItems ? undefined : [];
  if (type.kind === "map") return {};
  if (type.kind === "boolean") return type.values ? undefined : false;
  const free = type.kind === "string" && !type.values && !type.format && !notes.minLength && !notes.pattern;
  return free ? "" : undefined;
}

/** The type with its outermost lists, which may lie in a union or a map, marked as sets or as ordered. */
export function withOrder(type: TypeRef, order: "set" | "ordered"): TypeRef {
  if (type.kind === "union") return { ...type, members: type.members.map((each) => withOrder(each, order)) };
  if (type.kind === "map") return { ...type, values: withOrder(type.values, order) };
  if (type.kind !== "array") return type;
  return { kind: "array", items: type.items, ...(order === "set" && { unordered: true }) };
}

/** The extensions that mark a set, beyond those that every JSON Schema is read for. */
function saysSet(notes: JsonObject): boolean {
  return (
    notes["x-kubernetes-list-type"] === "map" ||
    notes.format === "set" ||
    (notes["x-insertionOrder"] ?? notes.insertionOrder) === false
  );
}

function limitsOf(notes: JsonObject): Limits | undefined {
  const bounds = LIMIT_KEYWORDS.flatMap((keyword) => {
    // Before OpenAPI 3.1, an exclusive bound is a flag beside the plain one.
    const bound = notes[keyword] === true ? notes[keyword.replace("exclusiveM", "m")] : notes[keyword];
    return typeof bound === "number" && Number.isFinite(bound) ? [[keyword, bound] as const] : [];
  });
  return bounds.length > 0 ? Object.fromEntries(bounds) : undefined;
}

const DIALECT: Dialect = {
  // A package is flat, so `module` is free to carry the name of the definition that a type lies in.
  originOf: ({ name, keys }) => {
    const nested = keys.includes("properties") || /^(?:schema|items|\d+)$/.test(name);
    return { module: nested ? "" : name, path: [] };
  },
  guidesExamples: true,
  refine: (property, notes, required): RestField => {
    const value = emptyValue(property.type, property.defaultValue, notes);
    const secret = property.secret || SECRET_MARKS.some((mark) => asBoolean(notes[mark]));
    // Kubernetes fills in a default before it checks what is required. Other servers need not.
    const input = required && property.input !== "none" ? "required" : property.input;
    const type = saysSet(notes) ? withOrder(property.type, "set") : property.type;
    return Object.assign(property, {
      type,
      input,
      secret,
      limits: limitsOf(notes),
      clear: value === undefined ? undefined : { value },
    });
  },
};

/** The types of requests, responses and parameters. Each is lowered when it is first asked for. */
export class Payloads {
  readonly #drafts: DraftType[] = [];
  readonly #diagnostics: Diagnostics;
  readonly #lowerings = new Map<SourceDocument, Lowering>();
  readonly #requests = new Map<Trail, Payload | undefined>();
  readonly #responses = new Map<Trail, Payload | undefined>();

  readonly #parameters = new Map<DeclaredParameter, RestField | undefined>();

  constructor(diagnostics: Diagnostics) {
    this.#diagnostics = diagnostics;
  }

  lower(document: SourceDocument, { value, trail }: Located): TypeRef {
    let lowering = this.#lowerings.get(document);
    if (!lowering) {
      lowering = new Lowering({
        document,
        diagnostics: this.#diagnostics,
        types: this.#drafts,
        dialect: DIALECT,
      });
      this.#lowerings.set(document, lowering);
    }
    return lowering.lower(value, trail, { module: "", path: [] });
  }

  request(operation: Operation): Payload | undefined {
    return this.#payload(this.#requests, operation, requestContent);
  }

  /** Whether the operation's body is a list of edits. Some documents give that no media type of its own. */
  takesJsonPatch(operation: Operation): boolean {
    const body = this.request(operation);
    const edit = itemsOf(body?.type);
    return body?.type.kind === "any"
      ? isJsonPatch(body.mediaType)
      : Boolean(this.field(edit, "op") && this.field(edit, "path"));
  }

  response(operation: Operation): Payload | undefined {
    return this.#payload(this.#responses, operation, responseContent);
  }

  /** One of the operation's parameters, as a property. */
  parameter({ document }: Operation, parameter: DeclaredParameter): RestField | undefined {
    if (!this.#parameters.has(parameter)) {
      const type = this.lower(document, { value: parametersSchema([parameter]), trail: parameter.trail });
      this.#parameters.set(parameter, this.fields(type)[0]);
    }
    return this.#parameters.get(parameter);
  }

  draft(id: TypeId): DraftType {
    return typeAt(this.#drafts, id);
  }

  /** The name under which the document defines an object type, where it has one. */
  definitionName(id: TypeId): string | undefined {
    const { module, path } = this.draft(id);
    return module !== "" && path.length === 0 ? module : undefined;
  }

  objectIn(type: TypeRef | undefined): TypeId | undefined {
    if (type?.kind === "union") return type.members.find((member) => member.kind === "object")?.id;
    return type?.kind === "object" ? type.id : undefined;
  }

  /** The properties of an object type; none for any other. */
  fields(type: TypeRef | undefined): readonly RestField[] {
    const id = this.objectIn(type);
    return id === undefined ? [] : this.draft(id).properties;
  }

  field(type: TypeRef | undefined, wireName: string): RestField | undefined {
    return this.fields(type).find((field) => field.wireName === wireName);
  }

  /** The type at a path of wire names. A "*" maps over a list. */
  at(type: TypeRef | undefined, [key, ...rest]: JsonPath): TypeRef | undefined {
    if (key === undefined) return type;
    if (key !== "*") return this.at(this.field(type, key)?.type, rest);
    const items = this.at(itemsOf(type), rest);
    return items && { kind: "array", items };
  }

  /** The keys for a dotted path, with a "*" wherever it leads through a list. */
  resolve(type: TypeRef | undefined, dotted: string): string[] {
    if (dotted === "") return [];
    const items = itemsOf(type);
    if (items) return ["*", ...this.resolve(items, dotted)];
    const [key = "", ...rest] = this.field(type, dotted) ? [dotted] : dotted.split(".");
    return [key, ...this.resolve(this.field(type, key)?.type, rest.join("."))];
  }

  #payload(
    known: Map<Trail, Payload | undefined>,
    operation: Operation,
    find: (operation: Operation) => Content | undefined,
  ): Payload | undefined {
    if (known.has(operation.trail)) return known.get(operation.trail);
    const content = find(operation);
    const payload = content && {
      mediaType: content.mediaType,
      type: isSpoken(content.mediaType) ? this.lower(operation.document, content.schema) : ANY,
    };
    known.set(operation.trail, payload);
    return payload;
  }
}

export function withoutNull(type: TypeRef): TypeRef {
  return isNullable(type) ? unionOf(membersOf(type).filter(({ kind }) => kind !== "null")) : type;
}
