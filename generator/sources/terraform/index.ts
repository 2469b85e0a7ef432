import type { SourceDocument } from "../../load/document.js";
import { SpecsmithError } from "../../model/diagnostics.js";
import type { TerraformModel } from "../../model/terraform.js";
import type { SourceContext } from "../source.js";

export function readTerraform(documents: readonly SourceDocument[], _context: SourceContext): TerraformModel {
  throw new SpecsmithError({
    code: "unsupported",
    file: documents[0]?.file,
    message: "Terraform schemas are not read yet.",
  });
}
