import { asObject, asString, type JsonObject } from "../load/document.js";
import type { Input, RawFile } from "../load/input.js";
import { locate } from "../load/locate.js";
import { decodeText, parseText } from "../load/parse.js";
import { unwrapLists } from "../load/recognise.js";
import { SpecsmithError, type Diagnostics, type Problem } from "../model/diagnostics.js";
import { BareScalar, KUBECTL_SCHEMA } from "./kubectl-yaml.js";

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
  const names = { name: textOf(name), namespace: textOf(namespace), generateName: textOf(generateName) };
  return { file, apiVersion, group, kind, ...names, value };
}

/** Reads the objects in files, folders, globs, URLs and standard input, in their order. */
export async function readManifests(inputs: readonly Input[], diagnostics: Diagnostics): Promise<Manifest[]> {
  const located: RawFile[] = [];
  for (const input of inputs) located.push(...(await locate(input, [])));
  const manifests: Manifest[] = [];
  for (const { file, found, read } of new Map(located.map((raw) => [raw.url.href, raw])).values()) {
    const parsed = diagnostics.attempt(() => parseText(decodeText(read(), file), file, KUBECTL_SCHEMA));
    for (const [index, document] of parsed?.values.entries() ?? []) {
      for (const value of unwrapLists(document).filter((each) => each !== null && each !== undefined)) {
        const manifest = manifestOf(asObject(value), file);
        if (manifest) {
          manifests.push(manifest);
          continue;
        }
        // A folder may hold other YAML, such as a chart's values. Half an identity is a mistake anywhere.
        const { apiVersion, kind } = asObject(value);
        diagnostics.warn({
          code: found && !apiVersion && !kind ? "passed-over" : "not-an-object",
          file,
          at: `document ${index + 1}`,
          message: "It lacks apiVersion or kind, so it is not a Kubernetes object and was left out.",
        });
      }
    }
  }
  diagnostics.throwIfFailed();
  if (manifests.length === 0) {
    throw new SpecsmithError({
      code: "no-object",
      file: located.length === 1 ? located[0]?.file : undefined,
      message: "There is no Kubernetes object to convert.",
      fix: "Give YAML or JSON whose documents have apiVersion and kind. For a schema, use specsmith generate.",
    });
  }
  return manifests;
}
