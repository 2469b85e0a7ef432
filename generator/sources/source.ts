import type { SourceDocument } from "../load/document.js";
import type { Diagnostics } from "../model/diagnostics.js";
import type { Selection } from "../model/select.js";

/** What every source is given beside its documents. */
export interface SourceContext {
  /** The npm name of the package, where the user gave one. */
  readonly name?: string;
  readonly diagnostics: Diagnostics;
  /** Applied after names are chosen, so that it never changes a name. */
  readonly selection: Selection;
  /** The overrides file, parsed but not yet checked. */
  readonly overrides?: SourceDocument;
  /** Module names that the user pinned, by API group. */
  readonly modules?: Readonly<Record<string, string>>;
  /** The Terraform provider that the user named, with its version where given. */
  readonly provider?: string;
  /** The target that the user named, for a source whose names must match that target's published ones. */
  readonly target?: string;
  readonly strict?: boolean;
  /** A REST API is named by Terraform's conventions. */
  readonly forTerraform?: boolean;
  /** The names that a provider's settings and a resource's own fields cannot have. */
  readonly reserved?: Readonly<Record<"settings" | "fields", readonly string[]>>;
}
