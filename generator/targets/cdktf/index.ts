import type { KubernetesModel } from "../../model/kubernetes.js";
import type { TerraformModel } from "../../model/terraform.js";
import type { OutputFiles } from "../../output/file.js";
import type { TargetContext } from "../target.js";
import { emitBindings } from "./bindings/index.js";
import { emitConstructs } from "./constructs/index.js";
import type { Framework } from "./framework.js";

export function emitCdktf(
  model: KubernetesModel | TerraformModel,
  context: TargetContext,
  framework: Framework,
): OutputFiles {
  return model.family === "terraform"
    ? emitBindings(model, context, framework)
    : emitConstructs(model, context, framework);
}
