import type { RestField } from "../../../model/rest.js";
import type { BodyPart, Call, Json, Parameter, Source, Task } from "../../../model/rest-api.js";
import { typeAt } from "../../../model/types.js";
import { declaresStatus, responseAt } from "../document/content.js";
import type { DeclaredParameter, Operation } from "../document/operations.js";
import { encodingOf, fixedSource, optionsOf } from "../document/parameters.js";
import { parseRoute } from "../document/route.js";
import { wholePlace, type Unwrapped } from "../infer/envelope.js";
import type { FieldDraft } from "../infer/field-drafts.js";
import { pathParameter } from "../infer/path-parameters.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { RequestOverride } from "../overrides/format.js";
import { OverrideLocation } from "../overrides/location.js";
import type { Building } from "./building.js";

export interface CallParts {
  /** The value of a parameter in the operation's path. */
  readonly path: (name: string) => Source | undefined;
  readonly option?: (parameter: DeclaredParameter) => Source | undefined;
  readonly body?: readonly BodyPart[];
  readonly unwrap?: Omit<Unwrapped, "type">;
  readonly besideList?: readonly string[];
  readonly contentType?: string;
  readonly task?: Task;
  /** What the overrides write for this request, which takes the place of `body`. */
  readonly written?: RequestOverride;
  readonly location: OverrideLocation;
}

export function valueOf(field: RestField | undefined): Source | undefined {
  return field && { field: [field.name] };
}

/** Makes the requests of one resource or function, whose values come from its top-level fields. */
export class Calls {
  readonly #building: Building;
  readonly #rules: FieldRules;
  readonly #byKey = new Map<string, RestField>();

  constructor(building: Building, fields: ReadonlyMap<FieldDraft, RestField>, rules: FieldRules) {
    this.#building = building;
    this.#rules = rules;
    for (const [{ keys }, field] of fields) for (const key of keys) this.#byKey.set(key, field);
  }

  peek(key: string): RestField | undefined {
    return this.#byKey.get(key);
  }

  /** The field that the overrides name. One that has a rule of its own has been reported there if need be. */
  field(key: string, location: OverrideLocation): RestField | undefined {
    const excused = this.#rules.has(key) && !this.#rules.peek(key)?.drop;
    return this.#byKey.get(key) ?? (excused ? undefined : location.missing("field", key, this.#byKey.keys()));
  }

  names(keys: readonly string[] | undefined, location: OverrideLocation): string[] {
    return (keys ?? []).flatMap((key, index) => this.field(key, location.at(index))?.name ?? []);
  }

  /** A field's value, at any depth. */
  reference(dotted: string, location: OverrideLocation): Source | undefined {
    const [first = "", ...rest] =
      this.#byKey.has(dotted) || this.#rules.peek(dotted)?.lift ? [dotted] : dotted.split(".");
    let field = this.field(first, location);
    const names = [field?.name];
    for (const step of rest) {
      if (!field) break;
      const { type } = field;
      const within = type.kind === "object" ? typeAt(this.#building.builder.types, type.id).properties : [];
      field =
        within.find(({ wireName }) => wireName === step) ??
        location.missing(
          "field",
          dotted,
          within.map(({ wireName }) => `${first}.${wireName}`),
        );
      names.push(field?.name);
    }
    return field && { field: names.map(String) };
  }

  /** A value that the overrides write, in which "$name" stands for a field and "$$" for a dollar sign. */
  source(value: Json, location: OverrideLocation): Source | undefined {
    if (typeof value === "string" && value.startsWith("$")) {
      return value.startsWith("$$") ? { value: value.slice(1) } : this.reference(value.slice(1), location);
    }
    if (typeof value !== "object" || value === null || !JSON.stringify(value).includes('"$'))
      return { value };
    const parts = Object.entries(value).flatMap(([key, each]) => {
      const from = this.source(each, location.at(key));
      return from ? [[key, from] as const] : [];
    });
    return Array.isArray(value)
      ? { list: parts.map(([, from]) => from) }
      : { object: Object.fromEntries(parts) };
  }

  call(operation: Operation, parts: CallParts): Call {
    const { basePath, payloads } = this.#building;
    const { written, location } = parts;

    const body = written?.body ? this.#writtenBody(written.body, location.at("body")) : parts.body;
    const mediaType =
      body && (written?.contentType ?? parts.contentType ?? payloads.request(operation)?.mediaType);
    const unwrap = parts.unwrap && wholePlace(parts.unwrap);
    const parameters = [...this.#pathParameters(operation, parts), ...this.#options(operation, parts)];
    const promisesObject =
      body &&
      (!declaresStatus(operation, 200) || responseAt(operation, "200")) &&
      payloads.fields(payloads.response(operation)?.type).length > 0;
    return {
      method: operation.method,
      path: basePath + operation.route.text,
      parameters: parameters.length > 0 ? parameters : undefined,
      body,
      contentType: mediaType === "application/json" ? undefined : mediaType,
      unwrap: unwrap?.length ? unwrap : undefined,
      besideList: parts.besideList,
      answersWithObject: promisesObject || undefined,
      task: parts.task,
    };
  }

  #writtenBody(body: NonNullable<RequestOverride["body"]>, location: OverrideLocation): BodyPart[] {
    const entries: [string, Json][] = Array.isArray(body)
      ? body.map((key) => [key, `$${key}`])
      : Object.entries(body);
    return entries.flatMap(([key, value]) => {
      const from = this.source(value, Array.isArray(body) ? location : location.at(key));
      return from ? [{ at: [key], from, required: true }] : [];
    });
  }

  #pathParameters(operation: Operation, { path, location }: CallParts): Parameter[] {
    const { basePath, settingFor } = this.#building;
    return [...parseRoute(basePath).parameters, ...operation.route.parameters].flatMap(
      (name): Parameter[] => {
        const setting = settingFor.get(name);
        const from = setting === undefined ? (path(name) ?? this.reference(name, location)) : { setting };
        const keepSlashes = this.#rules.peek(name)?.keepSlashes;
        const encoding =
          keepSlashes === undefined ? encodingOf(operation, pathParameter(operation, name)) : { keepSlashes };
        return from ? [{ in: "path", name, from, ...encoding }] : [];
      },
    );
  }

  #options(operation: Operation, { option, written, location }: CallParts): Parameter[] {
    const query = new Map(Object.entries(written?.query ?? {}));
    const declared = optionsOf(this.#building, operation).flatMap((parameter): Parameter[] => {
      const { name } = parameter;
      const from = query.has(name)
        ? undefined
        : (fixedSource(this.#building, operation, parameter) ?? option?.(parameter));
      return from
        ? [
            {
              in: parameter.in === "header" ? "header" : "query",
              name,
              from,
              ...encodingOf(operation, parameter),
            },
          ]
        : [];
    });
    const added = [...query].flatMap(([name, value]): Parameter[] => {
      const from = this.source(value, location.at("query", name));
      return from ? [{ in: "query", name, from }] : [];
    });
    return [...declared, ...added];
  }
}
