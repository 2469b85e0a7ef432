import type { Api } from "../document/api.js";
import { labelOf, withParameterNames, type Operation } from "../document/operations.js";
import { below, parseRoute } from "../document/route.js";
import type { RequestOverride } from "./format.js";
import { OverrideLocation } from "./location.js";

/** The operation at `path` with the first of `methods` that it has, under the parameter names in `path`. */
export function operationAt(
  api: Api,
  methods: readonly string[],
  path: string,
  location: OverrideLocation,
): Operation | undefined {
  const { operations, basePath, settingFor } = api;
  const route = parseRoute(below(basePath, path));
  const found = methods.map((method) => operations.at(method, route.key)).find(Boolean);
  if (!found) return location.missing("operation", `${methods[0]} ${path}`, operations.all.map(labelOf));
  const names = found.route.parameters.map((name, index) =>
    settingFor.has(name) ? name : (route.parameters[index] ?? name),
  );
  if (new Set(names).size === names.length && !names.includes("")) return withParameterNames(found, names);
  return location.invalid(`The parameters of ${path} need distinct names.`, "Give each a name of its own.");
}

/** The operation for a text such as "POST /volumes/{id}/resize". */
export function operationFor(api: Api, request: string, location: OverrideLocation): Operation | undefined {
  const space = request.indexOf(" ");
  return operationAt(api, [request.slice(0, space)], request.slice(space + 1), location);
}

/** The names after `$` in a body that the overrides write. */
export function referencesIn(body: RequestOverride["body"]): string[] {
  const within = (value: unknown): string[] => {
    if (typeof value === "string") return /^\$(?!\$)/.test(value) ? [value.slice(1)] : [];
    return typeof value === "object" && value !== null ? Object.values(value).flatMap(within) : [];
  };
  return Array.isArray(body) ? body : within(body);
}
