import type { RestField } from "../../../model/rest.js";
import type { ExtraRead, JsonPath, Source } from "../../../model/rest-api.js";
import type { Operation } from "../document/operations.js";
import { newDraft, plainField, type FieldDraft } from "../infer/field-drafts.js";
import type { Entry } from "../overrides/entries.js";
import { FieldRules } from "../overrides/field-rules.js";
import type { ReadOverride } from "../overrides/format.js";
import { OverrideLocation } from "../overrides/location.js";
import { outerOf, type Envelope } from "../overrides/places.js";
import { operationFor } from "../overrides/requests.js";
import type { Building } from "./building.js";
import { Calls } from "./calls.js";

/** The further GETs of one resource or function. Their fields are added first, and their calls made later. */
export class ExtraReads {
  readonly #reads: {
    operation: Operation;
    entry: ReadOverride;
    outer: JsonPath;
    location: OverrideLocation;
    places: Map<FieldDraft, JsonPath>;
  }[] = [];

  constructor(
    building: Building,
    { override, location: owner }: Entry<{ readonly reads?: readonly ReadOverride[] }>,
    envelope: Envelope | undefined,

    drafts: Map<string, FieldDraft>,
    rules: FieldRules,
  ) {
    const { payloads } = building;
    for (const [index, entry] of (override.reads ?? []).entries()) {
      const location = owner.at("reads", index).under(entry);
      const operation = operationFor(building, entry.request, location);
      if (!operation) continue;
      const response = payloads.response(operation)?.type;
      const places = new Map<FieldDraft, JsonPath>();
      for (const [key, dotted] of Object.entries(entry.fields)) {
        const path = payloads.resolve(response, dotted);
        const type = payloads.at(response, path);
        if (!type && !rules.peek(key)?.add) {
          location.at("fields", key).missing(
            "response field",
            dotted,
            payloads.fields(response).map(({ name }) => name),
          );
          continue;
        }
        const draft = drafts.get(key) ?? newDraft(key, { path: undefined });
        draft.outputs = [{ ...plainField(key, type), ...payloads.field(response, dotted) }];
        draft.read = true;
        drafts.set(key, draft);
        places.set(draft, path);
      }
      this.#reads.push({ operation, entry, outer: outerOf(payloads, operation, envelope), location, places });
    }
  }

  assemble(
    calls: Calls,
    fields: ReadonlyMap<FieldDraft, RestField>,
    pathSource: (operation: Operation, name: string) => Source | undefined,
  ): ExtraRead[] | undefined {
    const reads = this.#reads.map(({ operation, entry, outer, location, places }) => ({
      call: calls.call(operation, {
        path: (name) => pathSource(operation, name),
        unwrap: { outer, at: [] },
        location,
      }),
      fields: [...places].flatMap(([draft, at]) => {
        const name = fields.get(draft)?.name;
        return name === undefined ? [] : [{ name, at }];
      }),
      absentOn: entry.absentOn,
    }));
    return reads.length > 0 ? reads : undefined;
  }
}
