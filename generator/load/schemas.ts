import { SpecsmithError, type Diagnostics, type Problem } from "../model/diagnostics.js";
import { crdAsSent } from "./crd-values.js";
import { asObject, asString, type SourceDocument } from "./document.js";
import type { Input, RawFile } from "./input.js";
import { linkFiles, MENTIONS_OTHER_FILES } from "./link.js";
import { locate } from "./locate.js";
import { decodeText, parseText } from "./parse.js";
import { isCrdPatch, schemaKindOf, unwrapLists } from "./recognise.js";

export interface LoadContext {
  readonly mirrors: readonly string[];
  /** OpenAPI Overlay files, for the REST documents among the inputs. */
  readonly overlays?: readonly string[];
  readonly diagnostics: Diagnostics;
  readonly onProgress?: (text: string) => void;
}

/** A document whose references to other files have yet to be followed. */
interface Unlinked extends SourceDocument {
  readonly url: URL;
  readonly refersOut: boolean;
}

const MENTIONS_SCHEMA =
  /kind["']?\s*:\s*["']?CustomResourceDefinition|^\W*(?:openapi|swagger)["']?\s*:|provider_schemas/im;
const WHAT_IS_READ =
  "Give CRDs, an OpenAPI or Swagger document, or the output of terraform providers schema -json.";

function parseFile(
  raw: RawFile,
  diagnostics: Diagnostics,
): { values: readonly unknown[]; text: string } | undefined {
  const bytes = raw.read();
  try {
    const text = decodeText(bytes, raw.file);
    const { values, warnings } = parseText(text, raw.file, "by-content");
    if (warnings.length > 0 && (!raw.found || MENTIONS_SCHEMA.test(text))) {
      for (const warning of warnings) diagnostics.warn(warning);
    }
    return { values, text };
  } catch (error) {
    if (!(error instanceof SpecsmithError) || !raw.found) throw error;
    // A folder may hold anything. A broken file fails the run only if it could be hiding a schema.
    // Without its zero bytes, UTF-16 text shows its keys too.
    if (MENTIONS_SCHEMA.test(Buffer.from(bytes.filter(Boolean)).toString("latin1"))) throw error;
    for (const problem of error.diagnostics.filter(({ code }) => code !== "helm-template")) {
      diagnostics.warn({ ...problem, message: `${problem.message} It was passed over.` });
    }
    return undefined;
  }
}

function noSchema(file: string, values: readonly unknown[]): Problem {
  const kinds = [...new Set(values.flatMap((value) => asString(asObject(value).kind) ?? []))];
  if (kinds.length === 0)
    return { code: "no-schema", file, message: "It holds no schema.", fix: WHAT_IS_READ };
  return {
    code: "no-schema",
    file,
    message: `It holds Kubernetes objects (${kinds.slice(0, 5).join(", ")}), but no schema.`,
    fix: "Give the CRDs that define them, or --cluster. To turn objects into a program, use specsmith convert.",
  };
}

/** Overlays come before linking, so that they can add a `$ref` to another file, or take one away. */
async function overlaid(documents: Unlinked[], { overlays, diagnostics }: LoadContext): Promise<Unlinked[]> {
  if (!overlays?.length || documents.length === 0) return documents;
  if (documents.some(({ value }) => schemaKindOf(value) !== "rest-openapi")) return documents;
  const { applyOverlays } = await import("./overlay/apply.js");
  return applyOverlays(documents, overlays, diagnostics).map((each) => ({ ...each, refersOut: true }));
}

/** Reads every document that holds a schema from the inputs. */
export async function loadSchemas(inputs: readonly Input[], context: LoadContext): Promise<SourceDocument[]> {
  const { diagnostics } = context;
  const files = new Map<string, RawFile>();
  for (const input of inputs) {
    for (const raw of await locate(input, context.mirrors)) files.set(raw.url.href, raw);
  }

  const documents: Unlinked[] = [];
  const withoutSchema: Problem[] = [];
  let count = 0;
  for (const raw of files.values()) {
    const { file, origin } = raw;
    context.onProgress?.(`reading ${++count} of ${files.size}: ${origin}`);
    const parsed = diagnostics.attempt(() => parseFile(raw, diagnostics));
    if (!parsed) continue;
    const values = parsed.values
      .flatMap(unwrapLists)
      .filter((value) => value !== null && value !== undefined);
    const before = documents.length;
    for (const value of values) {
      const kind = schemaKindOf(value);
      if (kind === undefined) continue;
      if (kind === "crd" && raw.found && isCrdPatch(value)) {
        const message = "It holds a CRD that defines no kind, such as a Kustomize patch. It was passed over.";
        diagnostics.warn({ code: "partial-crd", file, message });
        continue;
      }
      const refersOut = kind.endsWith("openapi") && MENTIONS_OTHER_FILES.test(parsed.text);
      const read = kind === "crd" ? crdAsSent(value, file, diagnostics) : value;
      documents.push({ file, origin, value: read, url: raw.url, refersOut });
    }
    if (raw.found || documents.length > before) continue;
    if (values.length > 0) withoutSchema.push(noSchema(file, values));
    else
      diagnostics.error({ code: "empty", file, message: "It is empty.", fix: "Fetch or render it again." });
  }

  for (const problem of withoutSchema) {
    if (documents.length > 0) diagnostics.warn(problem);
    else diagnostics.error(problem);
  }
  diagnostics.throwIfFailed();
  if (documents.length === 0 && inputs.length > 0) {
    const file = inputs.filter((input) => typeof input === "string").join(", ");
    throw new SpecsmithError({
      code: "no-schema",
      file,
      message: "No file there holds a schema.",
      fix: WHAT_IS_READ,
    });
  }
  const linked: SourceDocument[] = [];
  for (const { url, refersOut, ...document } of await overlaid(documents, context)) {
    const { file, value } = document;
    linked.push({ ...document, linked: refersOut ? await linkFiles({ file, value }, url) : undefined });
  }
  return linked;
}
