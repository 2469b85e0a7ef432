import { asObject } from "../../../load/document.js";
import type { Parameter, Source } from "../../../model/rest-api.js";
import type { Scalar } from "../../../model/types.js";
import type { Api } from "./api.js";
import type { DeclaredParameter, Operation } from "./operations.js";

/** OpenAPI has other means for these headers, and says to ignore them as parameters. */
const MANAGED_HEADER = /^(?:authorization|content-type|accept|content-length|host)$/i;
const SEPARATORS: ReadonlyMap<unknown, string> = new Map([
  ["ssv", " "],
  ["spaceDelimited", " "],
  ["tsv", "\t"],
  ["pipes", "|"],
  ["pipeDelimited", "|"],
]);

/** The query and header parameters that a call may carry, other than credentials. */
export function optionsOf({ credentials }: Api, operation: Operation): DeclaredParameter[] {
  return operation.parameters.filter(
    ({ in: place, name }) =>
      (place === "query" || (place === "header" && !MANAGED_HEADER.test(name))) &&
      !credentials.some(
        (each) => each.in === place && "name" in each && each.name.toLowerCase() === name.toLowerCase(),
      ),
  );
}

/** The value of a parameter that the program has no say in. */
export function fixedSource(
  { payloads, settingFor }: Api,
  operation: Operation,
  parameter: DeclaredParameter,
): Source | undefined {
  const type =
    parameter.required && parameter.in !== "path"
      ? payloads.parameter(operation, parameter)?.type
      : undefined;
  const values: readonly Scalar[] = type && "values" in type && Array.isArray(type.values) ? type.values : [];
  if (values.length === 1 && values[0] !== undefined) return { value: values[0] };
  const setting = settingFor.get(parameter.name);
  return setting === undefined ? undefined : { setting };
}

/** How a parameter's value is written into a request. */
export function encodingOf(
  { document }: Operation,
  parameter: DeclaredParameter | undefined,
): Pick<Parameter, "separator" | "keepSlashes"> {
  if (!parameter) return {};
  const { name, node } = parameter;
  if (parameter.in === "path") {
    const raw =
      name.startsWith("+") || node.allowReserved || node["x-ms-skip-url-encoding"] || node["x-multi-segment"];
    return raw ? { keepSlashes: true } : {};
  }
  // Swagger 2 joins a list unless told not to, and OpenAPI 3 repeats the name unless told not to.
  const isSwagger = asObject(document.value).swagger !== undefined;
  const joined = isSwagger
    ? node.type === "array" && node.collectionFormat !== "multi"
    : node.explode === false || (node.explode === undefined && SEPARATORS.has(node.style));
  return joined ? { separator: SEPARATORS.get(node.collectionFormat ?? node.style) ?? "," } : {};
}
