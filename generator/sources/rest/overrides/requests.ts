import type { Api } from "../document/api.js";
import { labelOf, withParameterNames, type Operation } from "../document/operations.js";
import { below, parseRoute } from "../document/route.js";
import type { Spot } from "./spot.js";

/** The operation at `path` with the first of `methods` that it has, under the parameter names in `path`. */
export function operationAt(
  api: Api,
  methods: readonly string[],
  path: string,
  spot: Spot,
): Operation | undefined {
  const { operations, basePath, settingFor } = api;
  const route = parseRoute(below(basePath, path));
  const found = methods.map((method) => operations.at(method, route.key)).find(Boolean);
  if (!found) return spot.missing("operation", `${methods[0]} ${path}`, operations.all.map(labelOf));
  const names = found.route.parameters.map((name, index) =>
    settingFor.has(name) ? name : (route.parameters[index] ?? name),
  );
  if (new Set(names).size === names.length && !names.includes("")) return withParameterNames(found, names);
  return spot.invalid(`The parameters of ${path} need distinct names.`, "Give each a name of its own.");
}

/** The operation for a text such as "POST /volumes/{id}/resize". */
export function operationFor(api: Api, request: string, spot: Spot): Operation | undefined {
  const space = request.indexOf(" ");
  return operationAt(api, [request.slice(0, space)], request.slice(space + 1), spot);
}

/** Reports an `unwrap` that leads nowhere in a response which the document describes. */
export function checkUnwrap(
  { payloads }: Api,
  operation: Operation,
  dotted: string | undefined,
  spot: Spot,
): void {
  if (dotted === undefined) return;
  const response = payloads.response(operation)?.type;
  const known = payloads.fields(response).map(({ wireName }) => wireName);
  if (known.length > 0 && !payloads.at(response, payloads.resolve(response, dotted))) {
    spot.at("unwrap").missing("response field", dotted, known);
  }
}
