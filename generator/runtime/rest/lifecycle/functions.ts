import type { ApiFunction } from "../../../model/rest-api.js";
import { satisfies } from "../values/compare.js";
import { readExtras } from "./extra-reads.js";
import { Misfit, send, unwrap, type CallContext } from "../http/call-context.js";
import { readList } from "../http/paging.js";
import type { SchemaNode } from "../values/schema-node.js";
import {
  fieldsOf,
  isList,
  isScalar,
  member,
  pickFields,
  valueAt,
  type Fields,
  type Value,
} from "../values/value.js";
import { fieldsFromWire, fitsObject, fromWire, toWire } from "../values/wire.js";

/** Reads a field of a wire item by its code name or its wire name. */
function accessor(item: SchemaNode, name: string): (wire: Value) => Value | undefined {
  const node =
    item.fields.get(name) ?? [...item.fields.values()].find(({ field }) => field?.wireName === name);
  if (!node?.field) {
    throw new Error(`The items have no field "${name}". They have: ${[...item.fields.keys()].join(", ")}.`);
  }
  const { readAt, wireName } = node.field;
  return (wire) => valueAt(wire, readAt ?? [wireName]);
}

function matcher(matchBy: Value, wanted: string): (text: string) => boolean {
  if (matchBy === "exact") return (text) => text === wanted;
  if (matchBy === "substring" || matchBy === "sub") return (text) => text.includes(wanted);
  if (matchBy !== "regex" && matchBy !== "re")
    throw new Error("`matchBy` must be exact, substring or regex.");
  const pattern = new RegExp(wanted);
  return (text) => pattern.test(text);
}

function listOf(value: Value | undefined): readonly Value[] {
  return isList(value) ? value : value === undefined ? [] : [value];
}

/** `args` are by wire name, which no engine respells. */
function filterAndOrder(items: readonly Value[], args: Value, item: SchemaNode): Value[] {
  const tests = listOf(member(args, "filters")).map((filter) => {
    const read = accessor(item, String(member(filter, "name")));
    const matchBy = member(filter, "matchBy") ?? "exact";
    const matchers = listOf(member(filter, "values")).map((wanted) => matcher(matchBy, String(wanted)));
    return (wire: Value) =>
      listOf(read(wire)).some((value) => matchers.some((match) => match(String(value))));
  });
  const kept = items.filter((wire) => tests.every((test) => test(wire)));
  const orderBy = member(args, "orderBy");
  if (orderBy === undefined) return kept;
  const key = accessor(item, String(orderBy));
  const direction = member(args, "order") === "desc" ? -1 : 1;
  return kept.toSorted((left, right) => {
    const [first, second] = [key(left) ?? "", key(right) ?? ""];
    if (!isScalar(first) || !isScalar(second)) return 0;
    return first < second ? -direction : first > second ? direction : 0;
  });
}

/** A long list is then in memory once, and not in both forms. */
function convertInPlace(items: Value[], item: SchemaNode): Value[] {
  for (const [index, wire] of items.entries()) items[index] = fromWire(wire, item) ?? null;
  return items;
}

function findOne(items: readonly Value[], wanted: Fields, result: SchemaNode): Fields {
  const matches = items
    .map((item) => fieldsFromWire(item, result))
    .filter((item) => satisfies(item, wanted, result));
  const [match] = matches;
  if (match && matches.length === 1) return match;
  const criteria = Object.entries(wanted).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  throw new Error(
    `Expected one match for ${criteria.join(", ") || "no criteria"}, but found ${matches.length}.`,
  );
}

async function readResult(
  context: CallContext,
  fn: ApiFunction,
  args: Fields,
  result: SchemaNode,
): Promise<Fields> {
  const { call, into, findBy } = fn;
  const values = { fields: args, address: [] };
  if (findBy) {
    const wanted = pickFields(args, (name) => findBy.includes(name));
    return findOne((await readList(context, fn, values)).items, wanted, result);
  }
  const target = into === undefined ? undefined : result.child(into);
  if (into !== undefined && target?.accepts("array") && !target.accepts("object")) {
    const { items } = await readList(context, fn, values);
    return fieldsOf([
      [
        into,
        convertInPlace(
          fn.filters ? filterAndOrder(items, toWire(args, context.node), target.item) : items,
          target.item,
        ),
      ],
    ]);
  }
  const response = await send(context, call, values, { repeatable: true });
  const wire = unwrap(call, response);
  if (into === undefined && !fitsObject(wire, result)) throw new Misfit(call, response, "the object");
  return into === undefined
    ? fieldsFromWire(wire, result)
    : fieldsOf([[into, fromWire(wire, result.child(into)) ?? undefined]]);
}

export async function invokeFunction(
  context: CallContext,
  fn: ApiFunction,
  args: Fields,
  result: SchemaNode,
): Promise<Fields> {
  const read = await readResult(context, fn, args, result);
  const extras = await readExtras(
    context,
    fn.extraReads,
    { fields: { ...read, ...args }, address: [] },
    result,
  );
  return { ...pickFields(args, (name) => result.fields.has(name)), ...read, ...extras };
}
