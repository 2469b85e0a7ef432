import type { SourceDocument } from "../load/document.js";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { wireDocument } from "../sources/rest/client/document.js";

/** The declarations of every operation's parameters and bodies, as openapi-fetch takes them. */
export async function wireTypes(documents: readonly SourceDocument[]): Promise<string> {
  const { default: openapiTS, astToString } = await import("openapi-typescript");
  // Going through text leaves out the keys that have no value.
  const text = JSON.stringify(wireDocument(documents));
  try {
    return astToString(await openapiTS(JSON.parse(text), { silent: true }));
  } catch (error) {
    throw new SpecsmithError({
      code: "client-types",
      file: documents[0]?.file,
      message: `openapi-typescript cannot make the client's types: ${messageOf(error)}`,
      fix: "Correct the document there, or leave --client out.",
    });
  }
}
