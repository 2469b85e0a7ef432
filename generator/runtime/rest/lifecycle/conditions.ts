import type { Condition } from "../../../model/rest-api.js";
import { resolveSource, type Scope } from "../http/requests.js";
import { printJson } from "../values/json.js";
import { isEmpty, isList, valueAt, type Value } from "../values/value.js";

/** The values that a condition looks at: one, or one for each item where its path has a "*". */
export function valuesAt(wire: Value | undefined, { at }: Condition): readonly Value[] {
  const found = valueAt(wire, at) ?? null;
  const depth = at.filter((step) => step === "*").length;
  return depth > 0 && isList(found) ? ((found as unknown[]).flat(depth - 1) as Value[]) : [found];
}

function meets(value: Value, { is, oneOf: listed, noneOf }: Condition, scope: Scope): boolean {
  const oneOf = is ? [resolveSource(is, scope) ?? null] : listed;
  const among = (options: readonly Value[]): boolean =>
    options.some((option) => String(option).toLowerCase() === String(value).toLowerCase());
  if (!oneOf && !noneOf) return !isEmpty(value);
  return (!oneOf || among(oneOf)) && !(noneOf && among(noneOf));
}

/** The first condition that any of its values meets. */
export function firstMet(
  conditions: readonly Condition[],
  wire: Value | undefined,
  scope: Scope,
): Condition | undefined {
  return conditions.find((each) => valuesAt(wire, each).some((value) => meets(value, each, scope)));
}

/** The first condition that any of its values fails. */
export function firstUnmet(
  conditions: readonly Condition[],
  wire: Value | undefined,
  scope: Scope,
): Condition | undefined {
  return conditions.find((each) => !valuesAt(wire, each).every((value) => meets(value, each, scope)));
}

export function describeCondition(wire: Value | undefined, condition: Condition): string {
  return `${condition.at.join(".")} is ${[...new Set(valuesAt(wire, condition).map(printJson))].join(", ")}`;
}
