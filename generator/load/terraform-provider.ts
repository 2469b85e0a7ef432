import { SpecsmithError } from "../model/diagnostics.js";
import type { SourceDocument } from "./document.js";

export async function loadProviderSchema(spec: string): Promise<SourceDocument> {
  throw new SpecsmithError({ code: "unavailable", file: spec, message: "--provider is not available yet." });
}
