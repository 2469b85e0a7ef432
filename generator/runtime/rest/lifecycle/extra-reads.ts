import type { ExtraRead } from "../../../model/rest-api.js";
import { send, unwrap, type CallContext, type CallValues } from "../http/call-context.js";
import { responseOf } from "../http/responses.js";
import type { SchemaNode } from "../values/schema-node.js";
import { fieldsOf, valueAt, type Fields } from "../values/value.js";
import { fromWire } from "../values/wire.js";

/** The fields of `node` that further requests fill. */
export async function readExtras(
  context: CallContext,
  reads: readonly ExtraRead[] | undefined,
  values: CallValues,
  node: SchemaNode,
): Promise<Fields> {
  const results = await Promise.all(
    (reads ?? []).map(async ({ call, fields, absentOn = [] }) => {
      const absent = [404, ...absentOn];
      try {
        const wire = unwrap(call, await send(context, call, values, { expected: absent }));
        return fields.map(({ name, at }) => [name, fromWire(valueAt(wire, at), node.child(name))] as const);
      } catch (error) {
        if (absent.includes(responseOf(error)?.status ?? 0)) return [];
        throw error;
      }
    }),
  );
  return fieldsOf(results.flat());
}
