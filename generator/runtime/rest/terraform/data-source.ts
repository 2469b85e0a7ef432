import type { ApiFunction } from "../../../model/rest-api.js";
import { invokeFunction } from "../lifecycle/functions.js";
import type { Provider } from "../lifecycle/provider.js";
import { SchemaNode } from "../values/schema-node.js";
import { secretsIn } from "../values/secret-parts.js";
import type { DataSourceBlock } from "./blocks.js";
import { CTY_UNKNOWN, partOf, type Cty } from "./cty.js";
import type { Exchange } from "./exchange.js";
import { inputsIn } from "./inputs.js";
import { filled, heldBy, into, objectOf } from "./outputs.js";
import { plannedValue } from "./planned-values.js";

export interface DataSource extends DataSourceBlock {
  readonly fn: ApiFunction;
  /** Of its arguments. */
  readonly node: SchemaNode;
}

export async function readDataSource(
  { fn, node, ...block }: DataSource,
  config: Cty,
  provider: Provider,
  exchange: Exchange,
): Promise<Cty> {
  const args = inputsIn(block.args, config, node);
  const resultNode = SchemaNode.ofType(provider.api.types, fn.result);
  exchange.remember(secretsIn(args, node));
  const result = await invokeFunction(provider.contextFor(node), fn, args, resultNode);
  exchange.remember(secretsIn(result, resultNode));
  const outlet = exchange.outlet();
  return objectOf(block.attributes, (each) => {
    const given = plannedValue(each.type, each.node, partOf(config, each.name)) ?? CTY_UNKNOWN;
    const read = block.results.includes(each) ? heldBy(each, result) : undefined;
    return filled(each, given, read, into(outlet, each));
  });
}
