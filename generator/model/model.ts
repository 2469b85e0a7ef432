import type { KubernetesModel } from "./kubernetes.js";
import type { RestModel } from "./rest.js";
import type { TerraformModel } from "./terraform.js";

/** What a source makes and a target prints: plain data, with no TypeScript text and no JSON Schema. */
export type Model = KubernetesModel | RestModel | TerraformModel;
