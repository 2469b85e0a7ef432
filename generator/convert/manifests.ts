import { asObject, asString, type JsonObject } from "../load/document.js";
import type { Input, RawFile } from "../load/input.js";
import { BareScalar } from "../load/kubectl-yaml.js";
import { locate } from "../load/locate.js";
import { decodeText, parseText } from "../load/parse.js";
import { unwrapLists } from "../load/recognise.js";
import { SpecsmithError, type Diagnostics, type Problem } from "../model/diagnostics.js";

/** One Kubernetes object of the input. */
export interface Manifest {
  readonly file: string;
  readonly apiVersion: string;
  readonly group: string;
  readonly kind: string;
  readonly namespace?: string;
  /** Absent where the server is to choose one. */
  readonly name?: string;
  readonly generateName?: string;
  readonly value: JsonObject;
}

export function textOf(value: unknown): string | undefined {
  return (value instanceof BareScalar ? value.text : asString(value)) || undefined;
}

export function isSecret({ group, kind }: Manifest): boolean {
  return group === "" && kind === "Secret";
}

export function isCrd({ group, kind }: Manifest): boolean {
  return group === "apiextensions.k8s.io" && kind === "CustomResourceDefinition";
}

/** Such as `Deployment shop/web`. */
export function titleOf({ kind, namespace, name, generateName }: Manifest): string {
  return `${kind} ${[namespace, name ?? generateName].filter(Boolean).join("/")}`.trim();
}

/** Where a manifest's diagnostics point. */
export function placeIn(manifest: Manifest, path = ""): Pick<Problem, "file" | "at"> {
  return { file: manifest.file, at: `${titleOf(manifest)} ${path.replace(/^\./, "")}`.trim() };
}

function manifestOf(value: JsonObject, file: string): Manifest | undefined {
  const [apiVersion, kind] = [textOf(value.apiVersion), textOf(value.kind)];
  if (!apiVersion || !kind) return undefined;
  const { name, namespace, generateName } = asObject(value.metadata);
  const group = apiVersion.slice(0, Math.max(apiVersion.indexOf("/"), 0));
  // Charts often give a Namespace a namespace, which the server ignores.
  const within = group === "" && kind === "Namespace" ? undefined : textOf(namespace);
  const names = { name: textOf(name), namespace: within, generateName: textOf(generateName) };
  return { file, apiVersion, group, kind, ...names, value };
}

function manifestsIn({ file, found, read }: RawFile, diagnostics: Diagnostics): Manifest[] {
  const { values, warnings } = parseText(decodeText(read(), file), file, "kubectl");
  for (const warning of warnings) diagnostics.warn(warning);
  return values.flatMap((document, index) =>
    unwrapLists(document).flatMap((value) => {
      const manifest = manifestOf(asObject(value), file);
      if (manifest || value === null || value === undefined) return manifest ?? [];
      // A folder may hold other YAML, such as a chart's values. Half an identity is a mistake anywhere.
      const { apiVersion, kind } = asObject(value);
      diagnostics.warn({
        code: found && !apiVersion && !kind ? "passed-over" : "not-an-object",
        file,
        at: `document ${index + 1}`,
        message: "It lacks apiVersion or kind, so it is not a Kubernetes object.",
      });
      return [];
    }),
  );
}

/** Reads the objects in files, folders, globs, URLs and standard input, in their order. */
export async function readManifests(inputs: readonly Input[], diagnostics: Diagnostics): Promise<Manifest[]> {
  const files = new Map<string, RawFile>();
  for (const input of inputs) for (const raw of await locate(input, [])) files.set(raw.url.href, raw);
  const manifests = [...files.values()].flatMap(
    (raw) => diagnostics.attempt(() => manifestsIn(raw, diagnostics)) ?? [],
  );
  diagnostics.throwIfFailed();
  if (manifests.length > 0) return manifests;
  const [first, second] = files.values();
  throw new SpecsmithError(
    ...diagnostics.warnings.filter(({ code }) => code === "not-an-object").slice(0, 1),
    {
      code: "no-object",
      file: second ? undefined : first?.file,
      message: "There is no Kubernetes object to convert.",
      fix: "Give YAML or JSON whose documents have apiVersion and kind. For a schema, use specsmith generate.",
    },
  );
}
