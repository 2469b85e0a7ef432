import type { Diagnostics } from "../model/diagnostics.js";
import type { Render } from "../print/templates.js";

/** What every target is given beside the model. */
export interface TargetContext {
  /** The npm name, which may have a scope. */
  readonly name: string;
  readonly version: string;
  /** The documents that were used, free of this machine's paths. Print them with `markdownCode`. */
  readonly origins: readonly string[];
  readonly render: Render;
  readonly diagnostics: Diagnostics;
  readonly strict: boolean;
  /** The release of Pulumi's Kubernetes plugin to ask for, where the user chose one. */
  readonly pluginVersion?: string;
  /** The address of a generated Terraform provider, where the user chose one. */
  readonly providerSource?: string;
}
