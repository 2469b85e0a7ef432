import type { RestModel } from "../model/rest.js";
import { providerSource } from "../model/terraform.js";
import type { OutputFile } from "../output/file.js";
import type { TargetContext } from "../targets/target.js";
import { buildProvider, readmeFile } from "../targets/terraform/index.js";
import type { Target } from "./options.js";

/** A Terraform provider for a REST API: by itself, or inside the bindings that are made from its schema. */
export async function* emitWithProvider(
  model: RestModel,
  context: TargetContext,
  target: Exclude<Target, "pulumi">,
): AsyncGenerator<OutputFile> {
  const provider = buildProvider(model, context);
  yield* provider.files;
  if (target === "terraform") return yield readmeFile(provider, context);

  const { readTerraform } = await import("../sources/terraform/index.js");
  const { emitCdktf } = await import("../targets/cdktf/index.js");
  const source = providerSource(provider.address);
  const value = {
    provider_schemas: { [source]: provider.schema },
    provider_versions: { [source]: provider.address.version },
  };
  const bindings = readTerraform([{ file: source, origin: source, value }], {
    diagnostics: context.diagnostics,
    selection: {},
    target,
  });
  yield* emitCdktf({ ...bindings, provider: provider.address, bundled: true }, context, target);
}
