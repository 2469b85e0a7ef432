import { asArray, asString, descend, type JsonObject, type Trail } from "../../load/document.js";
import { identifier } from "../../model/identifiers.js";
import type { FunctionParameter, Primitive, ProviderFunction, ValueType } from "../../model/terraform.js";
import { camel, legalName } from "./casing.js";
import { expectObject, namedEntries } from "./expect.js";
import { documentationOf, readType } from "./fields.js";

function valueType(type: unknown, trail: Trail): ValueType<Primitive> {
  const { layers, element } = readType(type, trail);
  return { layers, element: typeof element === "string" ? element : "any" };
}

function claimer(reserved: readonly string[] = []): (wanted: string) => string {
  const taken = new Set(reserved);
  return (wanted) => {
    let name = wanted;
    while (taken.has(name)) name += "_";
    taken.add(name);
    return name;
  };
}

/** The functions that a provider adds to Terraform's language. */
export function readFunctions(schema: JsonObject, schemaTrail: Trail): ProviderFunction[] {
  const claimMethod = claimer(Object.getOwnPropertyNames(Object.prototype));
  return namedEntries(schema, "functions", schemaTrail).map(({ name: wireName, value, trail }) => {
    const claimParameter = claimer();
    const parameterAt = (raw: unknown, at: Trail): FunctionParameter => {
      const parameter = expectObject(raw, at);
      return {
        name: claimParameter(identifier(camel(asString(parameter.name) ?? "value"))),
        type: valueType(parameter.type, descend(at, "type")),
        nullable: Boolean(parameter.is_nullable),
      };
    };
    return {
      ...documentationOf({ description: value.summary, ...value }),
      name: claimMethod(wireName === "length" ? "lengthOf" : legalName(camel(wireName))),
      wireName,
      parameters: asArray(value.parameters).map((raw, index) =>
        parameterAt(raw, descend(trail, "parameters", index)),
      ),
      variadic: value.variadic_parameter
        ? parameterAt(value.variadic_parameter, descend(trail, "variadic_parameter"))
        : undefined,
      result: valueType(value.return_type, descend(trail, "return_type")),
    };
  });
}
