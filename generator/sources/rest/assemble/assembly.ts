import { asBoolean, asString } from "../../../load/document.js";
import type { Connection } from "../../../model/rest.js";
import type { Documented } from "../../../model/types.js";
import type { Api } from "../document/api.js";
import type { Operation } from "../document/operations.js";
import type { Described, OverridesFile } from "../overrides/format.js";

import type { TypeBuilder } from "./type-builder.js";

/** What the making of every resource and function draws on. */
export interface Assembly extends Api {
  /** The Pulumi package's name. */
  readonly name: string;
  readonly connection: Connection;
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
