import { SpecsmithError } from "../../model/diagnostics.js";
import type { KubernetesModel } from "../../model/kubernetes.js";
import type { TerraformModel } from "../../model/terraform.js";
import type { OutputFiles } from "../../output/file.js";
import type { TargetContext } from "../target.js";

export function emitCdktf(
  _model: KubernetesModel | TerraformModel,
  _context: TargetContext,
  framework: "cdktf" | "cdktn",
): OutputFiles {
  throw new SpecsmithError({ code: "unsupported", message: `The ${framework} target is not available yet.` });
}
