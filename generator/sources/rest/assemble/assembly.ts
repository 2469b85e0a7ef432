import type { Documented } from "../../../model/types.js";
import { asBoolean, asString } from "../../../load/document.js";
import type { Operation, OperationIndex } from "../document/operations.js";
import type { Payloads } from "../document/payloads.js";
import type { Described, OverridesFile } from "../overrides/format.js";
import type { Wiring } from "./connection.js";
import type { TypeBuilder } from "./type-builder.js";

/** What the making of every resource and function draws on. */
export interface Assembly extends Wiring {
  /** The Pulumi package's name. */
  readonly name: string;
  readonly operations: OperationIndex;
  readonly payloads: Payloads;
  readonly builder: TypeBuilder;
  readonly defaults: NonNullable<OverridesFile["defaults"]>;
  readonly cleanDoc: (doc: string | undefined) => string | undefined;
  /** The trails of the operations that some call makes. */
  readonly used: Set<Operation["trail"]>;
}

export function documentationOf(
  { cleanDoc }: Assembly,
  { node }: Operation,
  override: Described,
): Documented {
  return {
    doc: override.description ?? cleanDoc(asString(node.description) || asString(node.summary)),
    deprecated: override.deprecated ?? (asBoolean(node.deprecated) ? "" : undefined),
  };
}
