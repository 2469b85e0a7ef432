import { placeOf, type SourceDocument } from "../../../load/document.js";
import { LIMITS, pastLimit } from "../../../load/limits.js";
import type { Diagnostics } from "../../../model/diagnostics.js";
import type { RestField } from "../../../model/rest.js";
import { ANY, compareText, unionOf, type TypeId, type TypeRef } from "../../../model/types.js";
import { wordsOf } from "../../../model/words.js";
import { hasKind, isScalar, membersOf, Payloads, withoutNull } from "../document/payloads.js";
import type { FieldDraft, Sides } from "../infer/field-drafts.js";
import { draftsOf, keptFields, type KeptField } from "../overrides/field-drafts.js";
import { mergeField, placeInResponse } from "../overrides/field-facts.js";
import { FieldRules, type FieldRule } from "../overrides/field-rules.js";
import { pascal, singular } from "../words.js";
import { fieldNames, preferredName } from "./field-names.js";
import type { PendingType } from "./type-table.js";

/** Where in a resource or a function a type is being built. */
export interface Scope {
  /** The name for an object type here. */
  readonly name: string;
  /** What the object is, for telling its secrets by. By default its name. */
  readonly subject?: string;
  /** The path says that the top-level object holds a secret. */
  readonly keepsSecrets?: boolean;
  readonly rules: FieldRules;
  /** The dotted path to here, with its last dot. */
  readonly prefix: string;
  /** The rule for the field that holds the object. */
  readonly rule?: FieldRule;
  /** The types of this resource or function so far, which is what ends recursion. */
  readonly seen: Map<string, TypeId>;
}

export interface BuilderOptions {
  readonly document: SourceDocument;
  readonly payloads: Payloads;
  readonly diagnostics: Diagnostics;
  /** The names that a resource's own fields cannot have. */
  readonly reserved: readonly string[];
  readonly snakeCase: boolean;
  readonly strict: boolean;
  readonly namesByPath: boolean;
  readonly cleanDoc: (doc: string | undefined) => string | undefined;
}

const MAX_PARENT_NAME = 100;

export function rootScope(
  name: string,
  rules: FieldRules,
  about: Pick<Scope, "subject" | "keepsSecrets"> = {},
): Scope {
  return { name, ...about, rules, prefix: "", seen: new Map() };
}

function ofKind<Kind extends TypeRef["kind"]>(
  types: readonly TypeRef[],
  kind: Kind,
): (TypeRef & { kind: Kind })[] {
  return types.flatMap(membersOf).filter((type): type is TypeRef & { kind: Kind } => type.kind === kind);
}

function byName(fields: Iterable<RestField>): RestField[] {
  return [...fields].sort((left, right) => compareText(left.name, right.name));
}

/** Merges what requests and responses say of an object into one type, with the overrides applied. */
export class TypeBuilder {
  readonly types: PendingType[] = [];
  readonly #options: BuilderOptions;
  readonly #shared = new Map<string, TypeId>();
  /** Objects get their id at once and their fields later, so long chains of references need no stack. */
  readonly #unfilled: (() => void)[] = [];

  constructor(options: BuilderOptions) {
    this.#options = options;
  }

  /** Adds the top-level type of a resource, or of a function's arguments or result. */
  addRoot(name: string, fields: Iterable<RestField>, extra?: TypeRef): TypeId {
    return this.types.push({ name, module: "", properties: byName(fields), extra }) - 1;
  }

  /** The fields for the drafts of a top-level object. A dropped draft has none. */
  rootFields(
    drafts: Iterable<FieldDraft>,
    sides: Sides,
    scope: Scope,
    ofResource = false,
  ): Map<FieldDraft, RestField> {
    return this.#filled(this.#fields(drafts, sides, scope, ofResource));
  }

  outputType(type: TypeRef, scope: Scope): TypeRef {
    return this.#filled(this.#merge([], [withoutNull(type)], scope));
  }

  #filled<Result>(result: Result): Result {
    for (const fill of this.#unfilled) fill();
    this.#unfilled.length = 0;
    return result;
  }

  #fields(
    drafts: Iterable<FieldDraft>,
    sides: Sides,
    scope: Scope,
    ofResource: boolean,
  ): Map<FieldDraft, RestField> {
    const { rules, prefix } = scope;
    const kept = keptFields(this.#options.payloads, drafts, sides, rules, prefix);

    const named = kept.map(({ draft, rule, key }, index) => ({
      wireName: draft.wireName,
      identity: draft.path ? key : `${key} ${index}`,
      preferred: draft.name,
      pinned: rule?.name,
      snakeCase: this.#options.snakeCase,
    }));
    const names = fieldNames(named, ofResource ? this.#options.reserved : []);
    return new Map(
      kept.map(({ draft, rule, key }, index) => {
        const [name = key, wanted] = [names[index], named[index]];
        if (wanted && name !== preferredName(wanted))
          this.#reportName(key, preferredName(wanted), name, rule);
        return [draft, this.#field({ draft, rule, key }, name, sides, scope)];
      }),
    );
  }

  #reportName(key: string, usual: string, name: string, rule: FieldRule | undefined): void {
    if (rule?.name)
      return rule.location.invalid(`The name "${rule.name}" is taken or reserved.`, "Choose another.");
    this.#options.diagnostics.warn({
      file: this.#options.document.file,
      code: "field-renamed",
      message: `The field "${key}" is called ${name}, as ${usual} is taken or reserved.`,
    });
  }

  #field(kept: KeptField, name: string, sides: Sides, scope: Scope): RestField {
    const { payloads, document, cleanDoc } = this.#options;
    const { draft, rule, key } = kept;
    const { inputs, outputs } = draft;
    const retyped =
      rule?.schema &&
      payloads.lower(document, { value: rule.schema, trail: rule.location.at("schema").trail });
    const moved = rule?.readAt === undefined ? undefined : placeInResponse(payloads, rule, sides);
    const given = retyped ? [retyped] : inputs.map(({ type }) => type);
    const returned = retyped || moved || rule?.output === "never" ? [] : outputs.map(({ type }) => type);
    if (given.length + returned.length === 0) returned.push(moved?.type ?? outputs[0]?.type ?? ANY);

    const field = mergeField(kept, {
      name,
      type: this.#typeOf(kept, name, given, returned, scope),
      retyped,
      readAt: moved?.at,
      sides,
      owner: scope.subject ?? scope.name,
      keepsSecrets: scope.keepsSecrets === true,
      strict: this.#options.strict,
      ofItems: scope.rules.forItemsOf(scope.prefix + key),
    });
    return rule?.description === undefined ? Object.assign(field, { doc: cleanDoc(field.doc) }) : field;
  }

  #typeOf(
    { rule, key }: KeptField,
    name: string,
    given: readonly TypeRef[],
    returned: readonly TypeRef[],
    scope: Scope,
  ): TypeRef {
    const first = given[0] ?? returned[0] ?? ANY;
    if (isScalar(first) && (!("values" in first) || given.length + returned.length === 1)) return first;
    const { rules, seen, prefix } = scope;
    const words = hasKind(first, "array") ? singular(wordsOf(name)) : wordsOf(name);
    const typeName = scope.name.slice(0, MAX_PARENT_NAME) + pascal(words);
    return this.#merge(given, returned, { name: typeName, rules, seen, rule, prefix: `${prefix}${key}.` });
  }

  /** Requests decide what kinds of value a field takes. Responses add to the objects among them. */
  #merge(inputs: readonly TypeRef[], outputs: readonly TypeRef[], scope: Scope): TypeRef {
    const leading = inputs.length > 0 ? inputs : outputs;
    const members = membersOf(leading.find(({ kind }) => kind !== "any") ?? ANY);
    const both = <Kind extends TypeRef["kind"], Part>(
      kind: Kind,
      part: (type: TypeRef & { kind: Kind }) => Part,
    ) => [ofKind(inputs, kind).map(part), ofKind(outputs, kind).map(part)] as const;
    const merged = members.map((member): TypeRef => {
      if (member.kind === "object")
        return { kind: "object", id: this.#object(...both("object", ({ id }) => id), scope) };
      if (member.kind === "map")
        return { kind: "map", values: this.#merge(...both("map", ({ values }) => values), scope) };
      if (member.kind === "array") {
        const items = this.#merge(...both("array", (type) => type.items), scope);
        const unordered = ofKind([...inputs, ...outputs], "array").some((type) => type.unordered);
        return unordered ? { kind: "array", items, unordered } : { kind: "array", items };
      }
      if (!("values" in member) || leading.length === 1) return member;
      // A value that only an update takes, or only some responses give, is still a value of the field.
      return {
        ...member,
        values: [...new Set(ofKind(leading, member.kind).flatMap(({ values = [] }) => values))],
      };
    });
    return merged.length === 1 ? (merged[0] ?? ANY) : unionOf(merged);
  }

  #object(sent: readonly TypeId[], returned: readonly TypeId[], scope: Scope): TypeId {
    const { payloads, namesByPath, cleanDoc } = this.#options;
    const { rules, prefix, rule, seen } = scope;
    const distinct = [...new Set([...sent, ...returned])];
    const [first = 0] = distinct;
    const corrected =
      rules.reachBelow(prefix) || rule?.enabledBy !== undefined || rule?.typeName !== undefined;
    // One schema that serves every side says by itself which of its fields are inputs.
    const alone = distinct.length === 1;
    const [inputs, outputs] = alone ? [distinct, distinct] : [[...new Set(sent)], [...new Set(returned)]];
    const defined = alone && !corrected && !namesByPath ? payloads.definitionName(first) : undefined;
    const name = rule?.typeName ?? (defined === undefined ? scope.name : pascal(wordsOf(defined)) || "Type");
    const shape = `${inputs.join()}/${outputs.join()}`;
    const known = this.#shared.get(`${name} ${shape}`) ?? (defined ? undefined : seen.get(shape));
    if (known !== undefined && !corrected) return known;

    const draft = payloads.draft(first);
    if (this.types.length >= LIMITS.types)
      throw pastLimit(placeOf(draft.trail), `There are over ${LIMITS.types} types`);
    const rank = rule?.typeName ? 0 : defined ? 1 : 2;
    const type: PendingType = { name, module: "", rank, doc: cleanDoc(draft.doc), properties: [] };
    const id = this.types.push(type) - 1;
    if (!corrected) {
      this.#shared.set(`${name} ${shape}`, id);
      seen.set(shape, id);
    }
    this.#unfilled.push(() => this.#fill(type, inputs, outputs, { ...scope, name }));
    return id;
  }

  #fill(type: PendingType, inputs: readonly TypeId[], outputs: readonly TypeId[], scope: Scope): void {
    const { payloads } = this.#options;
    const [sent, returned] = [
      inputs.map((id) => payloads.draft(id)),
      outputs.map((id) => payloads.draft(id)),
    ];
    const sides = {
      inputs: sent.map((each) => each.properties),
      outputs: returned.map((each) => each.properties),
    };
    const drafts = draftsOf(payloads, sides, scope.rules, scope.prefix);
    const flag = scope.rule?.enabledBy;
    if (flag !== undefined && !drafts.delete(flag))
      scope.rule?.location.at("enabledBy").missing("field", flag, drafts.keys());
    type.properties = byName(this.#fields(drafts.values(), sides, scope, false).values());

    const [given, back] = [
      sent.flatMap(({ extra }) => extra ?? []),
      returned.flatMap(({ extra }) => extra ?? []),
    ];
    if (given.length + back.length === 0) return;
    type.extra = this.#merge(given, back, {
      ...scope,
      rule: undefined,
      name: `${scope.name}Value`,
      prefix: `${scope.prefix}*.`,
    });
  }
}
