// A resource that is an item of a list in its parent, and has no path of its own.
import type { JsonPath, ListRewrite } from "../../../model/rest-api.js";
import { ANY } from "../../../model/types.js";
import type { Operation } from "../document/operations.js";
import { itemsOf } from "../document/payloads.js";
import { below, parseRoute } from "../document/route.js";
import { inferLock } from "../infer/behaviour.js";
import { requestObject, responseObject, wholePlace } from "../infer/envelope.js";
import type { Lifecycle } from "../infer/lifecycles.js";
import type { Outline } from "../infer/resources.js";
import type { Merges } from "./format.js";
import { envelopeOf, taskOf, writtenRequest, type Merging, type ResourceEntry } from "./outline.js";
import { declaredPlace, outerOf, placeIn } from "./places.js";
import { operationAt, operationFor } from "./requests.js";
import { writtenLock } from "./resource-facts.js";

export interface ListItem {
  /** The list's place in the body of the parent's write. */
  readonly at: JsonPath;
  /** The constants that make the parent's write put or remove one item. Without them it takes the whole list. */
  readonly merges?: Merges;
  readonly carry: ListRewrite["carry"];
  readonly etag?: boolean;
}

function parentWrite(
  { api }: Merging,
  { override, location }: ResourceEntry,
  holds: (write: Operation) => boolean,
): Operation | undefined {
  const written = writtenRequest(override, "update");
  if (written) return operationFor(api, written.request, location.at("update"));
  const { key } = parseRoute(below(api.basePath, override.itemOf ?? ""));
  const writes = ["PATCH", "PUT", "POST"].flatMap((method) => api.operations.at(method, key) ?? []);
  const method = (writes.find(holds) ?? writes[0])?.method ?? "PATCH";
  return operationAt(api, [method], override.itemOf ?? "", location.at("itemOf"));
}

export function listItemOutline(
  merging: Merging,
  entry: ResourceEntry,
): (Outline & { listItem: ListItem }) | undefined {
  const { api, defaults } = merging;
  const { payloads } = api;
  const { override, location } = entry;
  const { itemOf = "", list, merges, id } = override;
  if (
    list === undefined ||
    id === undefined ||
    (override.path ?? override.create ?? override.read ?? override.delete)
  ) {
    return location.invalid(
      "`itemOf` needs `list` and `id`, and takes the place of `path`, `create`, `read` and `delete`.",
      "Name the parent's list, and the fields that tell its items apart.",
    );
  }
  const read = operationAt(api, ["GET"], itemOf, location.at("itemOf"));
  if (!read) return undefined;
  const envelope = envelopeOf(merging, entry, "read");
  const parent = declaredPlace(payloads, read, envelope) ?? {
    ...responseObject(payloads, read),
    outer: outerOf(payloads, read, envelope),
  };
  const path = placeIn(payloads, parent.type, list, location.at("list"));
  const write = parentWrite(merging, entry, (each) =>
    Boolean(payloads.at(requestObject(payloads, each, parent)?.type, path)),
  );
  if (!write) return undefined;
  const request = requestObject(payloads, write, parent) ?? { at: [], type: ANY };
  const [returned, sent] = [parent, request].map(({ type }) => itemsOf(payloads.at(type, path)));
  const item = returned ?? sent;
  if (!item)
    return location.at("list").missing(
      "list",
      list,
      payloads.fields(parent.type).map(({ wireName }) => wireName),
    );

  const whole: Lifecycle = { create: write, item: read.route, read, update: write, changeable: true };
  const lock = inferLock(payloads, whole, { read: parent, updateRequest: request, besideCreated: [] }).value;
  const declaredLock = override.lock ?? defaults.lock;
  const { field: version, etag } = declaredLock === undefined ? lock : writtenLock(declaredLock);
  const style = override.updates ?? defaults.updates ?? (write.method === "PUT" ? "whole" : "partial");
  const carried = payloads.fields(parent.type).filter(({ wireName }) => {
    const input = payloads.field(request.type, wireName)?.input ?? "none";
    return (
      wireName !== path[0] &&
      (wireName === version || input === "required" || (input === "optional" && style !== "partial"))
    );
  });
  const body = { at: [], type: sent ?? item };
  const parents = write.route.parameters.filter((name) => !api.settingFor.has(name));
  return {
    lifecycle: {
      create: write,
      item: write.route,
      list: read,
      update: write,
      delete: write,
      changeable: true,
    },
    bodies: {
      createRequest: body,
      updateRequest: body,
      read: { ...parent, at: [...parent.at, ...path], type: item },
      besideCreated: [],
    },
    address: [
      ...parents.map((name) => ({ parameter: name, given: name })),
      ...[id].flat().map((key) => ({ at: key.split("."), inList: key.split(".") })),
    ],
    task: taskOf(merging, entry, { lifecycle: whole, bodies: { read: parent, besideCreated: [] } }, write),
    listItem: {
      at: [...request.at, ...path],
      merges,
      carry: carried.map(({ wireName }) => ({
        from: [...wholePlace(parent), wireName],
        to: [...request.at, wireName],
      })),
      etag,
    },
  };
}
