// Puts what a write has fallen short of into words, with the override that would resolve it.
import type { Json, Update } from "../../../model/rest-api.js";
import { propertyPath } from "../values/check.js";
import { satisfies } from "../values/compare.js";
import { printJson } from "../values/json.js";
import { Refusal, type Override } from "../values/refusal.js";
import type { SchemaNode } from "../values/schema-node.js";
import { secretsIn } from "../values/secret-parts.js";
import {
  childPath,
  isEmpty,
  isFields,
  isList,
  isScalar,
  isSet,
  keysInPath,
  keysOf,
  member,
  type Fields,
  type Value,
} from "../values/value.js";
import type { ResourceContext } from "./context.js";
import { fieldsInResponse, findEnvelope, type Reading } from "./lookup.js";
import { inputsAmong } from "./observe.js";
import { actionOverride, overrideFor, overrideKey, unwrapOverride } from "./overrides.js";
import type { Shortfall, Verdict, Write } from "./verdict.js";

const LONGEST_QUOTE = 400;
const QUEUED =
  "It answered 202, and the document shows no task to follow. `task` in the overrides names one, whose error is then shown.";
const WRITTEN = { extraItems: true, spelling: "any case" } as const;

/** The first place at which a value is not the one that was asked for. */
interface Mismatch {
  readonly property: string;
  /** Its dotted name in the overrides. */
  readonly key: string;
  readonly node: SchemaNode;
  readonly have: Value | undefined;
  readonly want: Value | undefined;
}

function narrowed(outer: Mismatch): Mismatch {
  const { property, key, node, have, want } = outer;
  if (isFields(have) && isFields(want)) {
    const name = keysOf(want).find(
      (each) => !satisfies(member(have, each), member(want, each), node.child(each), WRITTEN),
    );
    if (name === undefined || node.secret) return outer;
    const child = node.child(name);
    const inner = node.fields.has(name) ? `${key}.${overrideKey(child.field)}` : key;
    return narrowed({
      property: propertyPath(property, name),
      key: inner,
      node: child,
      have: member(have, name),
      want: member(want, name),
    });
  }
  if (!isList(have) || !isList(want) || have.length !== want.length || node.secret) return outer;
  const fitsAny = (wanted: Value): boolean =>
    have.some((item) => satisfies(item, wanted, node.item, WRITTEN));
  const index = want.findIndex((wanted) => !fitsAny(wanted));
  if (index < 0 || !isFields(want[index])) return outer;
  return narrowed({
    property: `${property}[${index}]`,
    key,
    node: node.item,
    have: have[index],
    want: want[index],
  });
}

/** A part of the field `name` as a message may show it; undefined if it is secret or long. */
export function quote(
  context: ResourceContext,
  name: string,
  value: Value | undefined,
  node: SchemaNode,
): string | undefined {
  if (value === undefined) return "unset";
  const text =
    context.isMarkedSecret(name) || secretsIn(value, node).length > 0 ? undefined : printJson(value);
  return text !== undefined && text.length <= LONGEST_QUOTE ? text : undefined;
}

/** A path within the field `name`, as a program would write it. It names no key inside a secret. */
export function propertyAt(context: ResourceContext, path: string): string {
  const [name = "", ...keys] = keysInPath(path);
  let [property, node, above] = [name, context.node.child(name), childPath("", name)];
  for (const key of keys) {
    if (node.secret || context.isMarkedSecretAt(above)) break;
    above = childPath(above, key);
    [property, node] =
      key === "*" ? [`${property}[*]`, node.item] : [propertyPath(property, key), node.child(key)];
  }
  return property;
}

function mismatchOf(
  context: ResourceContext,
  write: Write,
  { state }: Verdict,
  { name }: Shortfall,
): Mismatch {
  const node = context.node.child(name);
  const whole = {
    property: name,
    key: overrideKey(node.field),
    node,
    have: member(state.fields, name),
    want: member(write.inputs, name),
  };
  return context.isMarkedSecret(name) ? whole : narrowed(whole);
}

export function describeShortfall(
  context: ResourceContext,
  write: Write,
  verdict: Verdict,
  shortfall: Shortfall,
): string {
  const { name, kind, leftovers = [] } = shortfall;
  if (kind === "not-removed") return `${name} is no longer set, but still has its value`;
  if (kind === "leftover") {
    const places = leftovers.map(({ path, value, node, kind: part }) =>
      part === "item"
        ? (quote(context, name, value, node) ?? "an item")
        : propertyAt(context, `/${name}${path}`),
    );
    return `${name} still has ${[...new Set(places)].slice(0, 3).join(", ")}`;
  }
  const { property, node, have, want } = mismatchOf(context, write, verdict, shortfall);
  const [shown, asked] = [quote(context, name, have, node), quote(context, name, want, node)];
  const values =
    shown && asked
      ? `is ${shown}, not ${asked}`
      : have === undefined
        ? "is unset"
        : "has another value (secret, or too long to show)";
  return `${property} ${values}${kind === "undone" ? ", though it was right before" : ""}`;
}

/** The one place, other than an id or an input, at which a read has this very value. */
export function placeOfValue(
  { node }: ResourceContext,
  { wire }: Reading,
  want: Value | undefined,
): string | undefined {
  const placesIn = (value: Value | undefined, path: readonly string[]): string[] =>
    value === want
      ? [path.join(".")]
      : keysOf(value).flatMap((key) => placesIn(member(value, key), [...path, key]));
  const inputs = [...node.fields.values()].flatMap(({ field }) =>
    field?.input === "none" ? [] : (field?.wireName ?? []),
  );
  const isTelling = isScalar(want) && typeof want !== "boolean" && isSet(want);
  const places = isTelling
    ? placesIn(wire, []).filter((place) => !inputs.includes(place) && !/(?:^|[._])id$/.test(place))
    : [];
  return places.length === 1 ? places[0] : undefined;
}

/** What the overrides could say of one field, for the read to bear it out. */
function fieldRule(
  { kind, moved }: Shortfall,
  { node, have, want }: Mismatch,
  { wasShown, isFirst, shownAt }: { wasShown: boolean; isFirst: boolean; shownAt: string | undefined },
): readonly [rule: Json, when: string] | undefined {
  if (kind === "not-removed") return [{ clear: "keep" }, "a removed input may keep its value"];
  if (kind === "leftover")
    return isFirst ? [{ rewritten: true }, "the API puts those there itself"] : undefined;
  if (satisfies(have, want, node, { ...WRITTEN, anyOrder: true }) && isList(want))
    return [{ set: true }, "its order does not matter"];
  if (have === undefined && shownAt) return [{ readAt: shownAt }, "that is where reads show it"];
  if (have === undefined) return wasShown ? undefined : [{ output: "never" }, "reads never show it"];
  if (isScalar(have) && isScalar(want) && String(have).toLowerCase() === String(want).toLowerCase())
    return [{ ignoreCase: true }, "its case does not matter"];
  // What is dropped has not been rewritten.
  if (isEmpty(have) || (isList(have) && isList(want) && have.length < want.length)) return undefined;
  const respelt = satisfies(have, want, node, WRITTEN);
  return (moved && kind === "differs") || respelt
    ? [{ rewritten: true }, "that is the API's own form of the value"]
    : undefined;
}

/** An envelope in which the read does show the inputs that it seems to lack. */
export function envelopeOverride(
  context: ResourceContext,
  { inputs }: Write,
  shortfalls: readonly Shortfall[],
  reading: Reading,
): Override | undefined {
  const { resource, node } = context;
  const shows = (inner: Value): boolean => {
    const fields = fieldsInResponse(context, inner);
    const held = shortfalls.filter(
      ({ name }) =>
        member(fields, name) !== undefined &&
        member(inputs, name) !== undefined &&
        satisfies(member(fields, name), member(inputs, name), node.child(name), WRITTEN),
    );
    return held.length * 2 > shortfalls.length;
  };
  const place = resource.readFromList ? undefined : findEnvelope(reading.wire, shows);
  return place && unwrapOverride(resource, [...(resource.read?.unwrap ?? []), ...place], reading.address);
}

export interface Attempt {
  readonly write: Write;
  readonly verdict: Verdict;
  readonly reading: Reading;
  /** Absent for a create. */
  readonly update?: Update;
}

/** The failure of a write whose read has shortfalls that are not harmless. */
export function shortfallRefusal(
  context: ResourceContext,
  { write, verdict, reading, update }: Attempt,
  queued: boolean,
): Refusal {
  const { resource, node } = context;
  const shortfalls = verdict.shortfalls.filter(({ harmless }) => !harmless);
  const names = shortfalls.map(({ name }) => name);
  const rules = shortfalls.flatMap((shortfall) => {
    const mismatch = mismatchOf(context, write, verdict, shortfall);
    const wasShown =
      !write.creates &&
      mismatch.property === shortfall.name &&
      member(write.state.fields, shortfall.name) !== undefined;
    const rule = fieldRule(shortfall, mismatch, {
      wasShown,
      isFirst: member(write.state.applied, shortfall.name) === undefined,
      shownAt:
        mismatch.property === shortfall.name ? placeOfValue(context, reading, mismatch.want) : undefined,
    });
    return rule ? [{ key: mismatch.key, rule: rule[0], when: rule[1] }] : [];
  });
  const onFields =
    rules.length === 0
      ? undefined
      : overrideFor(resource, [...new Set(rules.map(({ when }) => when))].join(" and "), {
          fields: Object.fromEntries(rules.map(({ key, rule }) => [key, rule])),
        });
  const unset: Fields =
    update?.sends === "whole" && !update.action ? inputsAmong(write.state.fields, node) : {};
  const resent = keysOf(unset).filter(
    (name) =>
      update?.fields.includes(name) &&
      member(write.inputs, name) === undefined &&
      !write.due.includes(name) &&
      isSet(unset[name]),
  );
  const ignored = !write.creates && shortfalls.every(({ moved }) => !moved);
  const override =
    envelopeOverride(context, write, shortfalls, reading) ??
    (ignored && !update?.action ? actionOverride(resource, node, names) : undefined) ??
    onFields ??
    (resent.length > 0
      ? overrideFor(resource, "the API should work those out again", { updates: "inputs" })
      : undefined) ??
    (ignored
      ? overrideFor(resource, "it does show the change, only later than this", { patience: "5m" })
      : undefined);

  const lines = shortfalls.map((each) => `  ${describeShortfall(context, write, verdict, each)}`);
  const also =
    resent.length > 0 && !onFields
      ? [
          `The request also carried the present ${resent.map((name) => overrideKey(node.child(name).field)).join(", ")}, which the program does not set, and which may have overruled it.`,
        ]
      : [];
  return new Refusal(
    [
      "The API accepted the request, but does not show what was asked for:",
      ...lines,
      ...also,
      ...(queued ? [QUEUED] : []),
    ].join("\n"),
    { override },
  );
}
