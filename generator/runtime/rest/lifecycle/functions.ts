import type { ApiFunction } from "../../../model/rest-api.js";
import { satisfies } from "../values/compare.js";
import { readExtras, send, unwrap, type CallContext } from "../http/call-context.js";
import { readList } from "../http/paging.js";
import type { SchemaNode } from "../values/schema-node.js";
import { fieldsOf, isList, member, pickFields, valueAt, type Fields, type Value } from "../values/value.js";
import { fieldsFromWire, fromWire } from "../values/wire.js";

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

function filterAndOrder(items: readonly Value[], args: Fields, item: SchemaNode): readonly Value[] {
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
    return first < second ? -direction : first > second ? direction : 0;
  });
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
  operation: CallContext,
  fn: ApiFunction,
  args: Fields,
  result: SchemaNode,
): Promise<Fields> {
  const { call, into, findBy } = fn;
  const values = { fields: args, address: [] };
  if (findBy) {
    const wanted = pickFields(args, (name) => findBy.includes(name));
    return findOne(await readList(operation, fn, values), wanted, result);
  }
  const target = into === undefined ? undefined : result.child(into);
  if (into !== undefined && target?.accepts("array") && !target.accepts("object")) {
    const items = await readList(operation, fn, values);
    return fieldsOf([
      [into, fromWire(fn.filters ? filterAndOrder(items, args, target.item) : items, target)],
    ]);
  }
  const wire = unwrap(call, await send(operation, call, values, { repeatable: true }));
  return into === undefined
    ? fieldsFromWire(wire, result)
    : fieldsOf([[into, fromWire(wire, result.child(into))]]);
}

export async function invokeFunction(
  operation: CallContext,
  fn: ApiFunction,
  args: Fields,
  result: SchemaNode,
): Promise<Fields> {
  const read = await readResult(operation, fn, args, result);
  const extras = await readExtras(
    operation,
    fn.extraReads,
    { fields: { ...read, ...args }, address: [] },
    result,
  );
  return { ...pickFields(args, (name) => result.fields.has(name)), ...read, ...extras };
}
