// The merge for a field: how it is given, whether it comes back, how it is emptied, compared and hidden.
import { isDeepStrictEqual } from "node:util";
import type { RestField } from "../../../model/rest.js";
import type { JsonPath, Source } from "../../../model/rest-api.js";
import type { TypeRef } from "../../../model/types.js";
import { emptyValue, isNullable, Payloads, withOrder, withoutNull } from "../document/payloads.js";
import { groundsOf } from "../infer/fact.js";
import type { FieldDraft, Sides } from "../infer/field-drafts.js";
import { inferSecret, saysMasked } from "../infer/secrets.js";
import { inferSet } from "../infer/sets.js";
import type { KeptField } from "./field-drafts.js";
import type { FieldRule } from "./field-rules.js";
import { checkSpelling } from "./places.js";

function inputOf(draft: FieldDraft, rule: FieldRule | undefined): RestField["input"] {
  const hasDefault = rule?.default !== undefined || rule?.defaultFrom !== undefined;
  return rule?.input ?? (hasDefault ? "optional" : (draft.input ?? draft.inputs[0]?.input ?? "none"));
}

/** Documents seldom mark what responses always hold, so only `strict` takes their word for it. */
function outputOf(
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
function isSentOnly(
  draft: FieldDraft,
  rule: FieldRule | undefined,
  input: RestField["input"],
  sides: Sides,
): boolean {
  if (rule?.output === "never") return input !== "none";
  // A read that is not described says nothing of what it lacks.
  if (!sides.outputs[0]?.length && !sides.readsNothing) return false;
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
function clearOf(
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
function defaultValueOf({ inputs: [sent] }: FieldDraft, rule: FieldRule | undefined): unknown {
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

function withInnerOrder(type: TypeRef, order: "set" | "ordered"): TypeRef {
  if (type.kind === "union")
    return { ...type, members: type.members.map((each) => withInnerOrder(each, order)) };
  if (type.kind === "map") return withOrder(type, order);
  return type.kind === "array" ? { ...type, items: withOrder(type.items, order) } : type;
}

/** Where a create cannot set a flag, the server starts it at a value that may well be true. */
export function hasKnownStart(
  { type }: RestField,
  sent: RestField | undefined,
  rule: FieldRule | undefined,
  inCreate: ReadonlySet<RestField>,
): boolean {
  return (
    type.kind !== "boolean" ||
    !sent ||
    inCreate.has(sent) ||
    sent.defaultValue !== undefined ||
    rule?.clear !== undefined
  );
}

/** What is known of a field once its name and its type are. */
export interface FieldSetting {
  readonly name: string;
  readonly type: TypeRef;
  /** The type and the place that its rule gives. */
  readonly retyped?: TypeRef;
  readonly readAt?: JsonPath;
  /** The rule for the lists within it. */
  readonly ofItems?: FieldRule;
  readonly sides: Sides;
  /** What its object is. */
  readonly owner: string;
  readonly keepsSecrets: boolean;
  readonly strict: boolean;
}

export function mergeField({ draft, rule, key }: KeptField, setting: FieldSetting): RestField {
  const { wireName, inputs, outputs } = draft;
  const declared = [...inputs, ...outputs];
  const input = inputOf(draft, rule);
  // Outputs hold no null, and to leave an optional input out says the same as null.
  const plain = input === "required" ? setting.type : withoutNull(setting.type);
  const doc = declared.find((each) => each.doc)?.doc;
  const secret =
    rule?.secret === undefined
      ? inferSecret(declared, { wireName, type: plain, doc }, setting.owner, setting.keepsSecrets)
      : rule.location.at("secret").declares(rule.secret);
  const set = rule?.set === undefined ? inferSet(plain, doc) : rule.location.at("set").declares(rule.set);
  const type = set ? withOrder(plain, set.value ? "set" : "ordered") : plain;
  const inner = setting.ofItems?.set;
  return {
    name: setting.name,
    wireName,
    type: inner === undefined ? type : withInnerOrder(type, inner ? "set" : "ordered"),
    input,
    output: rule?.output ?? outputOf(draft, input, setting.strict),
    secret: secret?.value || undefined,
    defaultValue: defaultValueOf(draft, rule),
    inExample: input === "none" || setting.retyped ? undefined : inputs[0]?.inExample,
    doc: rule?.description ?? doc,
    deprecated: rule?.deprecated ?? declared[0]?.deprecated,
    masked: rule?.masked ?? ((secret?.value && outputs.some((each) => saysMasked(each.doc))) || undefined),
    sentOnly: isSentOnly(draft, rule, input, setting.sides) || undefined,
    // Where a create and an update differ, the server must judge.
    limits:
      !setting.retyped && inputs.every(({ limits }) => isDeepStrictEqual(limits, inputs[0]?.limits))
        ? inputs[0]?.limits
        : undefined,
    ignoreCase: rule?.ignoreCase,
    rewritten: rule?.rewritten,
    overrideKey: key === wireName ? undefined : key,
    grounds: (secret ?? set) && {
      secret: secret && groundsOf(secret),
      set: set?.value ? groundsOf(set) : undefined,
    },
    readAt: rule?.output === "never" ? null : (setting.readAt ?? draft.readAt),
    trueFor: rule?.trueFor,
    enabledBy: rule?.enabledBy,
    clear: input === "optional" ? clearOf(draft, rule, setting.retyped) : undefined,
  };
}
