// What `validate` checks beyond the schema, which Terraform checks by itself.
import type { ApiResource } from "../../../model/rest-api.js";
import { overrideFor, overrideKey } from "../lifecycle/overrides.js";
import { checkInputs, keysOfProperty, type Problem } from "../values/check.js";
import { breachesOf } from "../values/limits.js";
import type { Remedy } from "../values/refusal.js";
import type { SchemaNode } from "../values/schema-node.js";
import { durationOf } from "../values/spelling.js";
import { memberOrNull, valueOrNullAt } from "../values/value.js";
import type { Attribute } from "./attributes.js";
import { TIMED_OPERATIONS, TIMEOUTS } from "./blocks.js";
import { partOf, type Cty } from "./cty.js";
import { fieldsIn } from "./inputs.js";

/** The names of blocks, and then an attribute's. Terraform cannot point into an expression, so the message does. */
export type AttributePath = readonly string[];

export interface Fault {
  readonly message: string;
  readonly path: AttributePath;
  readonly remedy?: Remedy;
}

function pathTo(attributes: readonly Attribute[], property: string): AttributePath {
  const [first] = keysOfProperty(property);
  const attribute =
    attributes.find(({ key }) => key === first) ?? attributes.find(({ name }) => name === first);
  return attribute ? [attribute.name] : [];
}

/** `resource` is absent for a data source. */
export function faultsIn(
  attributes: readonly Attribute[],
  config: Cty,
  node: SchemaNode,
  resource?: ApiResource,
): Fault[] {
  const unreadable: Problem[] = [];
  const { inputs, problems } = checkInputs(
    fieldsIn(attributes, config, unreadable),
    node,
    resource?.atLeastOneOf,
  );
  const faultOf = ({ property, reason }: Problem): Fault => ({
    message: `${reason}.`,
    path: pathTo(attributes, property),
  });
  const breaches = breachesOf(inputs, node).map(({ fields, schema, ...problem }): Fault => {
    const rule = { [fields.map(overrideKey).join(".")]: { schema } };
    const override =
      resource && overrideFor(resource, "the API takes more than its document says", { fields: rule });
    return { ...faultOf(problem), remedy: { override } };
  });
  const isExcused = ({ property, missing }: Problem): boolean =>
    missing === true &&
    (valueOrNullAt(inputs, keysOfProperty(property)) === null ||
      attributes.some(({ key, neededToCreate }) => neededToCreate && key === property));
  // A look-up would leave such an argument out.
  const unsent = attributes
    .filter(({ key = "" }) => !resource && memberOrNull(inputs, key) === null)
    .map(({ name }) => ({ property: name, reason: `${name} cannot be JSON null` }));
  return [
    ...[...unreadable, ...unsent, ...problems.filter((each) => !isExcused(each))].map(faultOf),
    ...breaches,
  ];
}

/** In seconds. */
export function timeoutOf(value: Cty, operation: (typeof TIMED_OPERATIONS)[number]): number | undefined {
  const text = partOf(partOf(value, TIMEOUTS), operation);
  return (typeof text === "string" && durationOf(text)) || undefined;
}

export function faultsInTimeouts(config: Cty): Fault[] {
  return TIMED_OPERATIONS.filter(
    (operation) =>
      typeof partOf(partOf(config, TIMEOUTS), operation) === "string" && !timeoutOf(config, operation),
  ).map((operation) => ({
    message: `${TIMEOUTS}.${operation} must be a duration, such as "90s" or "1h30m".`,
    path: [TIMEOUTS, operation],
  }));
}
