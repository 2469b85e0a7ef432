import type { ExtraRead, JsonPath, Source } from "../../../model/rest-api.js";
import type { RestField } from "../../../model/rest.js";
import type { Operation } from "../document/operations.js";
import type { FieldRules } from "../overrides/field-rules.js";
import type { ReadOverride } from "../overrides/format.js";
import { operationFor } from "../overrides/requests.js";
import type { Spot } from "../overrides/spot.js";
import type { Assembly } from "./assembly.js";
import type { Calls } from "./calls.js";
import { newSlot, plainField, type Slot } from "./slots.js";

/** The further GETs of one resource or function. Their fields are added first, and their calls made later. */
export class ExtraReads {
  readonly #reads: { operation: Operation; entry: ReadOverride; spot: Spot; places: Map<Slot, JsonPath> }[] =
    [];

  constructor(
    assembly: Assembly,
    entries: readonly ReadOverride[] | undefined,
    at: Spot,
    slots: Map<string, Slot>,
    rules: FieldRules,
  ) {
    const { payloads } = assembly;
    for (const [index, entry] of (entries ?? []).entries()) {
      const spot = at.at(index).under(entry);
      const operation = operationFor(assembly, entry.request, spot);
      if (!operation) continue;
      const response = payloads.response(operation)?.type;
      const places = new Map<Slot, JsonPath>();
      for (const [key, dotted] of Object.entries(entry.fields)) {
        const path = payloads.resolve(response, dotted);
        const type = payloads.at(response, path);
        if (!type && !rules.peek(key)?.add) {
          spot.at("fields", key).missing(
            "response field",
            dotted,
            payloads.fields(response).map(({ name }) => name),
          );
          continue;
        }
        const slot = slots.get(key) ?? newSlot(key, { path: undefined });
        slot.outputs = [{ ...plainField(key, type), ...payloads.field(response, dotted) }];
        slot.read = true;
        slots.set(key, slot);
        places.set(slot, path);
      }
      this.#reads.push({ operation, entry, spot, places });
    }
  }

  assemble(
    calls: Calls,
    fields: ReadonlyMap<Slot, RestField>,
    pathSource: (operation: Operation, name: string) => Source | undefined,
  ): ExtraRead[] | undefined {
    const reads = this.#reads.map(({ operation, entry, spot, places }) => ({
      call: calls.call(operation, { path: (name) => pathSource(operation, name), spot }),
      fields: [...places].flatMap(([slot, at]) => {
        const name = fields.get(slot)?.name;
        return name === undefined ? [] : [{ name, at }];
      }),
      absentOn: entry.absentOn,
    }));
    return reads.length > 0 ? reads : undefined;
  }
}
