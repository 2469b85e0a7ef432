import { isLocal, type Input, type RawFile } from "../load/input.js";
import { locate, parseNpmInput } from "../load/locate.js";
import { pinBytes } from "../load/remote.js";
import { loadSchemas } from "../load/schemas.js";
import { SpecsmithError, type Diagnostics } from "../model/diagnostics.js";
import type { Model } from "../model/model.js";
import type { GenerateOptions } from "./options.js";
import { familyOfDocument } from "./read-model.js";

export interface InitOptions extends Omit<GenerateOptions, "inputs"> {
  readonly inputs: readonly string[];
  /** The file to write. */
  readonly config?: string;
}

interface Group {
  readonly family: Model["family"];
  readonly inputs: Set<Input>;
}

function refuse(message: string, fix: string, file?: string): never {
  throw new SpecsmithError({ code: "invalid-option", file, message, fix });
}

/** A remote input with the hash of what it holds now. That copy is cached, so it is fetched only once. */
async function pinned(input: string, diagnostics: Diagnostics): Promise<Input> {
  if (input === "-") refuse("A config cannot read standard input.", "Save it to a file, and name that.");
  if (isLocal(input)) return input;
  const url = URL.canParse(input) ? new URL(input) : undefined;
  if (url?.username || url?.password) {
    refuse(
      "A URL holds a login, which does not belong in a config.",
      "Download the file, and name the copy.",
    );
  }
  const [{ file, read }] = (await locate(input, [])) as [RawFile];
  if (url?.search) {
    const message = "The config holds this URL with its query.";
    diagnostics.warn({
      code: "url-query",
      file,
      message,
      fix: "If that has a token in it, do not commit the config.",
    });
  }
  const source = url?.protocol === "npm:" ? parseNpmInput(input) : { url: input };
  return { ...source, sha256: pinBytes(read()) };
}

/** All Kubernetes inputs make one package. Each REST document and each provider schema makes its own. */
async function groupInputs(options: InitOptions, diagnostics: Diagnostics): Promise<Group[]> {
  const groups = new Map<string, Group>();
  const groupOf = (family: Group["family"], file = ""): Group => {
    const key = family === "kubernetes" ? family : `${family} ${file}`;
    const group = groups.get(key) ?? { family, inputs: new Set() };
    groups.set(key, group);
    return group;
  };
  for (const text of new Set(options.inputs)) {
    const input = await pinned(text, diagnostics);
    const documents = await loadSchemas([input], {
      mirrors: [],
      diagnostics,
      onProgress: options.onProgress,
    });
    // A folder of CRDs stays a folder, so that files added later are read too.
    const staysWhole = !isLocal(text) || documents.every((each) => familyOfDocument(each) === "kubernetes");
    for (const document of documents) {
      groupOf(familyOfDocument(document), document.file).inputs.add(staysWhole ? input : document.file);
    }
  }
  if (options.cluster) groupOf("kubernetes");
  if (options.provider && ![...groups.values()].some(({ family }) => family === "terraform"))
    groupOf("terraform");
  return [...groups.values()];
}

/** The packages that the inputs make, each with the options that mean something for it. */
export async function planPackages(
  options: InitOptions,
  diagnostics: Diagnostics,
): Promise<GenerateOptions[]> {
  const { config: _config, cluster, provider, overlays, overrides, target, ...common } = options;
  const groups = await groupInputs(options, diagnostics);
  const [first, second] = groups;
  if (!first) refuse("There is no input.", "Name a file, a folder or a URL, as in specsmith init crds/.");
  if (!second) return [{ ...options, inputs: [...first.inputs] }];

  const ambiguous = (["name", "out", "only", "exclude"] as const).find((option) => options[option]);
  const restCount = groups.filter(({ family }) => family === "rest").length;
  if (ambiguous ?? ((overrides ?? overlays) && restCount !== 1)) {
    refuse(
      `These inputs make ${groups.length} packages, and it is not clear which --${ambiguous ?? (overrides ? "overrides" : "overlay")} is for.`,
      "Leave it out, and set it in the config afterwards.",
    );
  }
  const byFamily: Record<Group["family"], GenerateOptions> = {
    kubernetes: { cluster, target: target === "terraform" ? undefined : target },
    rest: { overlays, overrides, target },
    terraform: { provider, target: target === "pulumi" || target === "terraform" ? undefined : target },
  };
  return groups.map(({ family, inputs }) => ({ ...common, ...byFamily[family], inputs: [...inputs] }));
}
