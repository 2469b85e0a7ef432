import { asBoolean, asString } from "../../../load/document.js";
import type { Documented } from "../../../model/types.js";
import type { Api } from "../document/api.js";
import type { Operation } from "../document/operations.js";
import type { Described } from "../overrides/format.js";
import { TypeBuilder } from "./type-builder.js";

/** What the making of every resource and function draws on. */
export interface Building extends Api {
  readonly builder: TypeBuilder;
  readonly cleanDoc: (doc: string | undefined) => string | undefined;
}

export function documentationOf(
  { cleanDoc }: Building,
  { node }: Operation,
  override: Described,
): Documented {
  return {
    doc: override.description ?? cleanDoc(asString(node.description) || asString(node.summary)),
    deprecated: override.deprecated ?? (asBoolean(node.deprecated) ? "" : undefined),
  };
}
