import type { Input } from "../load/input.js";
import type { Diagnostic } from "../model/diagnostics.js";

/** The targets that give a TypeScript package. */
export const SDK_TARGETS = ["pulumi", "cdktf", "cdktn"] as const;
export const TARGETS = [...SDK_TARGETS, "terraform"] as const;

export type SdkTarget = (typeof SDK_TARGETS)[number];
export type Target = (typeof TARGETS)[number];

/** What decides the model. Relative paths start at the current folder. docs/reference.md describes each. */
export interface ModelOptions {
  readonly inputs?: readonly Input[];
  /** Used in place of the other inputs, and only when one of those cannot be had. */
  readonly alternative?: readonly Input[];
  /** Folders that hold copies of pinned URLs. */
  readonly mirrors?: readonly string[];
  /** Reads a live cluster: the kubeconfig's current context, or the one named. */
  readonly cluster?: boolean | string;
  /** A Terraform provider, such as `hashicorp/kubernetes@2.37.1`. */
  readonly provider?: string;
  /** OpenAPI Overlay files, applied in order to a REST document before it is read. */
  readonly overlays?: readonly string[];
  readonly overrides?: string;
  /** The package's npm name. */
  readonly name?: string;
  readonly only?: readonly string[];
  readonly exclude?: readonly string[];
  /** Module names, by Kubernetes API group. */
  readonly modules?: Readonly<Record<string, string>>;
  readonly strict?: boolean;
  readonly onProgress?: (text: string) => void;
}

export interface GenerateOptions extends ModelOptions {
  /** By default, `sdk/<name>`. */
  readonly out?: string;
  /** By default `cdktf` for a Terraform provider, and `pulumi` for everything else. */
  readonly target?: Target;
  /** The generated package's own version. */
  readonly packageVersion?: string;
  /** The release of Pulumi's Kubernetes plugin that the package asks for. */
  readonly pluginVersion?: string;
  /** The source address of the Terraform provider that is made from a REST document. */
  readonly providerSource?: string;
  /** Adds a typed low-level client to a REST package. */
  readonly client?: boolean;
  /** Formats the output with the Prettier config that applies to `out`. */
  readonly format?: boolean;
  /** A folder of templates that replace built-in ones of the same path. */
  readonly templates?: string;
  /** Writes nothing; `written` and `removed` then say what a real run would do. */
  readonly check?: boolean;
}

export interface GenerateResult {
  readonly name: string;
  readonly out: string;
  readonly target: Target;
  /** The files or addresses of the documents that were used. */
  readonly sources: readonly string[];
  /** Whether `alternative` was used. */
  readonly substituted: boolean;
  readonly counts: { readonly resources: number; readonly types: number; readonly files: number };
  /** Paths within `out`. */
  readonly written: readonly string[];
  readonly removed: readonly string[];
  readonly warnings: readonly Diagnostic[];
  readonly seconds: number;
}
