import type { SourceDocument } from "../../load/document.js";
import { SpecsmithError } from "../../model/diagnostics.js";
import type { RestModel } from "../../model/rest.js";
import type { SourceContext } from "../source.js";

export function readRest(documents: readonly SourceDocument[], _context: SourceContext): RestModel {
  throw new SpecsmithError({
    code: "unsupported",
    file: documents[0]?.file,
    message: "REST documents are not read yet.",
  });
}
