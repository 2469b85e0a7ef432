import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as framework from "cdktf";
import type { Construct } from "constructs";

/** How a construct takes part in synthesis, as `TerraformAsset` does. The framework does not export its helper. */
const CUSTOM_SYNTHESIS = Symbol.for("cdktf/customSynthesis");

/** Puts the provider where Terraform looks with no set-up. It is copied, as Terraform follows no link below there. */
export function installOnSynthesis(prototype: object, mirror: string, source: string): void {
  function get(this: Construct): object {
    const onSynthesize = ({ outdir, manifest }: framework.ISynthesisSession): void => {
      const { workingDirectory } = manifest.forStack(framework.TerraformStack.of(this));
      const target = join(outdir, workingDirectory, "terraform.d", "plugins", source);
      rmSync(target, { recursive: true, force: true });
      cpSync(join(mirror, source), target, { recursive: true });
    };
    return { onSynthesize };
  }
  Object.defineProperty(prototype, CUSTOM_SYNTHESIS, { get });
}
