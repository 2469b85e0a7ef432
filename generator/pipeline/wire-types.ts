import type { SourceDocument } from "../load/document.js";
import { SpecsmithError } from "../model/diagnostics.js";

export async function wireTypes(_documents: readonly SourceDocument[]): Promise<string> {
  throw new SpecsmithError({ code: "unsupported", message: "--client is not available yet." });
}
