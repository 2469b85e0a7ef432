import type { FunctionParameter, TerraformModel } from "../../../model/terraform.js";
import type { OutputFile } from "../../../output/file.js";
import { INDENT } from "../../../print/interface-members.js";
import { docComment, literal } from "../../../print/text.js";
import { modulePair } from "../../package/module-pair.js";
import type { BindingsContext } from "./context.js";
import { layersLiteral, tableRow } from "./member-views.js";
import { inputType, tokenType } from "./value-types.js";

export const FUNCTIONS_FOLDER = "lib/provider-functions";

export function functionFiles(
  { className, items }: NonNullable<TerraformModel["functions"]>,
  { framework, render }: BindingsContext,
): OutputFile[] {
  function typeOf({ type, nullable }: FunctionParameter): string {
    const [written, token] = [inputType(type, framework), `${framework}.IResolvable`];
    return nullable && written !== "any" && !written.endsWith(token) ? `${written} | ${token}` : written;
  }

  const functions = items.map((item) => {
    const { name, wireName, parameters, variadic, result } = item;
    const lastNeeded = variadic ? Infinity : parameters.findLastIndex(({ nullable }) => !nullable);
    const fixed = parameters.map(
      (each, index) => `${each.name}${index > lastNeeded ? "?" : ""}: ${typeOf(each)}`,
    );
    return {
      name,
      doc: docComment(item, INDENT),
      parameters: [...fixed, ...(variadic ? [`${variadic.name}: (${typeOf(variadic)})[]`] : [])].join(", "),
      resultType: tokenType(result, framework),
      row: tableRow({
        name: literal(name),
        wire: literal(wireName),
        arity: literal(parameters.length),
        type: literal(result.element),
        layers: layersLiteral(result.layers),
      }),
    };
  });
  return modulePair(render, "cdktf/functions", `${FUNCTIONS_FOLDER}/index`, {
    framework,
    className,
    functions,
  });
}
