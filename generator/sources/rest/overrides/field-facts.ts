// What a field is, apart from its type: how it is given, whether it comes back, and how it is emptied.
import type { RestField } from "../../../model/rest.js";
import type { Source } from "../../../model/rest-api.js";
import type { TypeRef } from "../../../model/types.js";
import { emptyValue, isNullable, Payloads, withOrder } from "../document/payloads.js";
import type { Fact } from "../infer/fact.js";
import type { FieldDraft, Sides } from "../infer/field-drafts.js";
import { inferSecret, saysMasked } from "../infer/secrets.js";
import { inferSet } from "../infer/sets.js";
import type { FieldRule } from "./field-rules.js";
import { checkSpelling } from "./places.js";

export function inputOf(draft: FieldDraft, rule: FieldRule | undefined): RestField["input"] {
  const hasDefault = rule?.default !== undefined || rule?.defaultFrom !== undefined;
  return rule?.input ?? (hasDefault ? "optional" : (draft.input ?? draft.inputs[0]?.input ?? "none"));
}

/** Documents seldom mark what responses always hold, so only `strict` takes their word for it. */
export function outputOf(
  { inputs, outputs }: FieldDraft,
  input: RestField["input"],
  strict: boolean,
): RestField["output"] {
  const [[sent], [returned]] = [inputs, outputs];
  if (!returned && sent?.output === "never") return "never";
  const shown = returned ?? sent;
  if (shown && isNullable(shown.type)) return "maybe";
  const comesBack = strict ? returned?.output === "always" : returned !== undefined || input === "none";
  return comesBack || input === "required" ? "always" : "maybe";
}

/** Whether it is an input that reads do not give. The overrides may know better than the document. */
export function isSentOnly(
  draft: FieldDraft,
  rule: FieldRule | undefined,
  input: RestField["input"],
  sides: Sides,
): boolean {
  if (rule?.output === "never") return input !== "none";
  // A read that is not described says nothing of what it lacks.
  if (!sides.outputs[0]?.length) return false;
  return input !== "none" && !draft.read && rule?.readAt === undefined && !(rule?.add && rule.output);
}

/** The update's declaration, which is last, decides. But some frameworks call all that it may omit nullable. */
function declaredClear({ inputs, outputs }: FieldDraft): Source | undefined {
  const [last, others] = [inputs.at(-1), [...inputs.slice(0, -1), ...outputs]];
  const onlyThere =
    last && isNullable(last.type) && others.length > 0 && !others.some(({ type }) => isNullable(type));
  return onlyThere ? others[0]?.clear : last?.clear;
}

/** `retyped` is the type that the overrides give. */
export function clearOf(
  draft: FieldDraft,
  rule: FieldRule | undefined,
  retyped: TypeRef | undefined,
): Source | undefined {
  if (rule?.clear === "keep") return undefined;
  if (rule?.clear === undefined && !retyped) return declaredClear(draft);
  const value =
    rule?.clear === undefined && retyped
      ? emptyValue(retyped, rule?.schema?.default ?? undefined, rule?.schema)
      : rule?.clear;
  return value === undefined ? undefined : { value };
}

/** The provider takes a removed input to go back to this, so overrides that doubt the document void it. */
export function defaultValueOf({ inputs: [sent] }: FieldDraft, rule: FieldRule | undefined): unknown {
  if (rule?.clear === "keep") return undefined;
  return rule?.schema ? (rule.schema.default ?? undefined) : sent?.defaultValue;
}

/** The place and the type that a rule's `readAt` leads to. */
export function placeInResponse(
  payloads: Payloads,
  rule: FieldRule,
  sides: Sides,
): { at: string[]; type?: TypeRef } {
  const [first = "", ...rest] = (rule.readAt ?? "").split(".");
  const returned = sides.outputs.flat();
  const start = returned.find(({ wireName }) => wireName === first)?.type;
  const below = payloads.resolve(start, rest.join("."));
  const type = payloads.at(start, below);
  if (!type && !rule.add) checkSpelling(payloads, returned, rule.readAt ?? "", rule.location.at("readAt"));
  return { at: [first, ...below], type };
}

/** Where a field is, for telling whether it is a secret. */
export interface Surroundings {
  /** What its object is. */
  readonly owner: string;
  readonly keepsSecrets: boolean;
}

export function secretOf(
  draft: FieldDraft,
  rule: FieldRule | undefined,
  type: TypeRef,
  { owner, keepsSecrets }: Surroundings,
): Pick<RestField, "masked"> & { secret?: Fact<boolean> } {
  const { wireName, inputs, outputs } = draft;
  const declared = [...inputs, ...outputs];
  const doc = declared.find((each) => each.doc)?.doc;
  const secret =
    rule?.secret === undefined
      ? inferSecret(declared, { wireName, type, doc }, owner, keepsSecrets)
      : rule.location.at("secret").declares(rule.secret);
  return {
    secret,
    masked: rule?.masked ?? ((secret?.value && outputs.some((each) => saysMasked(each.doc))) || undefined),
  };
}

function withInnerOrder(type: TypeRef, order: "set" | "ordered"): TypeRef {
  if (type.kind === "union")
    return { ...type, members: type.members.map((each) => withInnerOrder(each, order)) };
  if (type.kind === "map") return withOrder(type, order);
  return type.kind === "array" ? { ...type, items: withOrder(type.items, order) } : type;
}

/** The type with its sets marked. `ofItems` is the rule for the lists within a list. */
export function withSets(
  type: TypeRef,
  doc: string | undefined,
  rule: FieldRule | undefined,
  ofItems: FieldRule | undefined,
): { type: TypeRef; set?: Fact<boolean> } {
  const set = rule?.set === undefined ? inferSet(type, doc) : rule.location.at("set").declares(rule.set);
  const outer = set ? withOrder(type, set.value ? "set" : "ordered") : type;
  return {
    type: ofItems?.set === undefined ? outer : withInnerOrder(outer, ofItems.set ? "set" : "ordered"),
    set,
  };
}
