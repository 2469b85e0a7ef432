// What a field is, apart from its type: how it is given, whether it comes back, and how it is emptied.
import type { Source } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import type { TypeRef } from "../../../model/types.js";
import { emptyValue, isNullable, type Payloads } from "../document/payloads.js";
import type { FieldRule } from "../overrides/field-rules.js";
import type { Sides, Slot } from "./slots.js";

export function inputOf(slot: Slot, rule: FieldRule | undefined): RestField["input"] {
  const hasDefault = rule?.default !== undefined || rule?.defaultFrom !== undefined;
  return rule?.input ?? (hasDefault ? "optional" : (slot.input ?? slot.inputs[0]?.input ?? "none"));
}

/** Documents seldom mark what responses always hold, so only `strict` takes their word for it. */
export function outputOf(
  { inputs, outputs }: Slot,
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
export function isSentOnly(slot: Slot, rule: FieldRule | undefined, input: RestField["input"]): boolean {
  if (rule?.output === "never") return input !== "none";
  return input !== "none" && !slot.read && rule?.readAt === undefined && !(rule?.add && rule.output);
}

/** The update's declaration, which is last, decides. But some frameworks call all that it may omit nullable. */
function declaredClear({ inputs, outputs }: Slot): Source | undefined {
  const [last, others] = [inputs.at(-1), [...inputs.slice(0, -1), ...outputs]];
  const onlyThere =
    last && isNullable(last.type) && others.length > 0 && !others.some(({ type }) => isNullable(type));
  return onlyThere ? others[0]?.clear : last?.clear;
}

/** `retyped` is the type that the overrides give. */
export function clearOf(
  slot: Slot,
  rule: FieldRule | undefined,
  retyped: TypeRef | undefined,
): Source | undefined {
  if (rule?.clear === "keep") return undefined;
  if (rule?.clear === undefined && !retyped) return declaredClear(slot);
  const value =
    rule?.clear === undefined && retyped
      ? emptyValue(retyped, rule?.schema?.default ?? undefined, rule?.schema)
      : rule?.clear;
  return value === undefined ? undefined : { value };
}

/** The provider takes a removed input to go back to this, so overrides that doubt the document void it. */
export function defaultValueOf({ inputs: [sent] }: Slot, rule: FieldRule | undefined): unknown {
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
  if (!type && !rule.add) {
    const known = start
      ? payloads.fields(start).map(({ name }) => `${first}.${name}`)
      : returned.map(({ name }) => name);
    rule.spot.at("readAt").missing("response field", rule.readAt ?? "", known);
  }
  return { at: [first, ...below], type };
}
