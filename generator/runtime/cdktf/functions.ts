import * as framework from "cdktf";
import type { TerraformProviderFunction } from "cdktn";
import { encodeToken } from "./members.js";
import { named, type Member } from "./tables.js";

/** `type` and `layers` are those of the result. */
interface FunctionTable extends Pick<Member, "name" | "wire" | "type" | "layers"> {
  /** The number of fixed parameters. The values of a variadic one follow them, as an array. */
  readonly arity: number;
}

/** The class whose methods call a provider's own functions. Only CDK Terrain supports those. */
export function functionsClass(
  name: string,
  functions: readonly FunctionTable[],
): new (local: string) => object {
  const caller = Reflect.get(framework, "TerraformProviderFunction") as typeof TerraformProviderFunction;

  class Functions {
    constructor(readonly _localName: string) {}
  }

  for (const table of functions) {
    function call(this: Functions, ...values: unknown[]): unknown {
      const fixed = Array.from({ length: table.arity }, (_, index) => values[index] ?? null);
      const rest = (values[table.arity] ?? []) as unknown[];
      const result = caller.invoke(this._localName, table.wire, [...fixed, ...rest]);
      return encodeToken(result as unknown as framework.IResolvable, table);
    }
    Object.defineProperty(Functions.prototype, table.name, {
      value: call,
      configurable: true,
      writable: true,
    });
  }
  return named(name, Functions);
}
