import { asArray, asObject, asString, type SourceDocument } from "../../../load/document.js";
import { parameterSchema } from "../document/content.js";
import { versionOf } from "../document/info.js";
import type { Operation } from "../document/operations.js";
import { bare } from "../words.js";

/** The parameter with which every path begins, where there is one. */
export function leadingParameter(operations: readonly Operation[]): string | undefined {
  const lead = operations[0]?.route.parameters[0];
  return operations.every(({ route }) => route.text.startsWith(`/{${lead}}/`)) ? lead : undefined;
}

/** The defaults of parameters that are the same for a whole API, such as its version. */
export function commonParameters(
  document: SourceDocument,
  operations: readonly Operation[],
): Map<string, string> {
  const common = new Map<string, string>();
  const lead = leadingParameter(operations);
  for (const parameter of operations.flatMap(({ parameters }) => parameters)) {
    const inPath = parameter.in === "path";
    const isCommon = inPath
      ? parameter.name === lead
      : parameter.required && /^x?apiversion$/.test(bare(parameter.name));
    if (!isCommon || common.has(parameter.name)) continue;
    const schema = asObject(parameterSchema(parameter));
    const listed = asArray(schema.enum);
    // One value alone is sent as it is, and may differ between operations.
    if (listed.length === 1 && !inPath) continue;
    const value = asString(schema.default ?? listed[0]) ?? (inPath ? "" : versionOf(document));
    if (value) common.set(parameter.name, value);
  }
  return common;
}
