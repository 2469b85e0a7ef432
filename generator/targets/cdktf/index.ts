import { SpecsmithError } from "../../model/diagnostics.js";
import type { KubernetesModel } from "../../model/kubernetes.js";
import type { TerraformModel } from "../../model/terraform.js";
import type { OutputFiles } from "../../output/file.js";
import type { TargetContext } from "../target.js";
import { emitBindings } from "./bindings/index.js";
import type { Framework } from "./framework.js";

export function emitCdktf(
  model: KubernetesModel | TerraformModel,
  context: TargetContext,
  framework: Framework,
): OutputFiles {
  if (model.family === "terraform") return emitBindings(model, context, framework);
  throw new SpecsmithError({ code: "unsupported", message: `The ${framework} target is not available yet.` });
}
