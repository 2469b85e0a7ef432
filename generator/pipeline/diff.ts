import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Input } from "../load/input.js";
import { SpecsmithError, type Diagnostic } from "../model/diagnostics.js";
import type { BuiltPackage } from "../surface/built-package.js";
import type { DiffReport } from "../surface/change.js";
import { compareSurfaces } from "../surface/compare.js";
import { detach } from "../surface/detach.js";
import { groupsDiffering } from "../surface/groups.js";
import type { Surface } from "../surface/surface.js";
import { generate } from "./generate.js";
import type { GenerateOptions } from "./options.js";

const SCHEMA_OPTIONS = ["target", "overlays", "overrides", "only", "exclude", "modules", "strict"] as const;

/** The options that `diff` shares with `generate` apply to the sides that are schemas. */
export interface DiffOptions extends Pick<GenerateOptions, (typeof SCHEMA_OPTIONS)[number] | "onProgress"> {
  /**
   * A built SDK (a folder, a tarball or `npm:name@version`), an input of `generate`, `cluster:[CONTEXT]`,
   * `provider:NAME@VERSION`, or a list of inputs.
   */
  readonly old: string | readonly Input[];
  readonly new: string | readonly Input[];
  /** Replaces `overrides` for the old side. */
  readonly oldOverrides?: string;
  /** Replaces `overlays` for the old side. */
  readonly oldOverlays?: readonly string[];
}

interface Side {
  readonly built: BuiltPackage;
  /** The patterns that match nothing here. A kind that was added or removed is on one side only. */
  readonly unmatched: readonly Diagnostic[];
  /** Whether that is so for all of `only`. */
  readonly selectsNothing?: boolean;
}

function schemaSource(source: DiffOptions["old"]): GenerateOptions {
  if (typeof source !== "string") return { inputs: source };
  const [, scheme, rest] = /^(cluster|provider):(.*)$/.exec(source) ?? [];
  if (scheme === "cluster") return { cluster: rest || true };
  return scheme === "provider" ? { provider: rest } : { inputs: [source] };
}

async function readBuilt(source: string, label?: string): Promise<Side> {
  const { loadBuiltPackage } = await import("../surface/built-package.js");
  return { built: await loadBuiltPackage(source, label), unmatched: [] };
}

async function surfacesOf(before: Side, after: Side): Promise<[Surface, Surface]> {
  const { readSurface } = await import("../surface/read-surface.js");
  const surfaceOf = (built: BuiltPackage): Surface => {
    const surface = detach(readSurface(built), built.label);
    if (surface.entries.size > 0) return surface;
    const [message, fix] = ["It exports no resource or function.", "Name a Pulumi or CDKTF package."];
    throw new SpecsmithError({ code: "not-a-package", file: built.label, message, fix });
  };
  const [old, next] = groupsDiffering(before.built, after.built);
  return [surfaceOf(old), surfaceOf(next)];
}

/** A schema is compared as the package that it gives, so both kinds of side follow one set of rules. */
async function readSchema(options: GenerateOptions): Promise<Side> {
  const out = mkdtempSync(join(tmpdir(), "specsmith-diff-"));
  try {
    const { sources } = await generate({ ...options, out });
    const [input, ...others] = options.inputs ?? [];
    const isFolder = sources.length > 1 && typeof input === "string" && others.length === 0;
    return await readBuilt(out, isFolder ? input : sources.slice(0, 3).join(" + "));
  } catch (error) {
    const unmatched = error instanceof SpecsmithError ? error.diagnostics : [];
    const matched = (flag: "only" | "exclude"): string[] | undefined =>
      options[flag]?.filter(
        (each) => !unmatched.some(({ message }) => message.startsWith(`--${flag} "${each}"`)),
      );
    const [only, exclude] = [matched("only"), matched("exclude")];
    if (only?.length === options.only?.length && exclude?.length === options.exclude?.length) throw error;
    if (options.inputs?.includes("-")) throw error;
    return {
      ...(await readSchema({ ...options, only, exclude })),
      unmatched,
      selectsNothing: only?.length === 0,
    };
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

/** A side that has none of the selected kinds keeps only what every package has, such as its provider. */
function selected({ selectsNothing }: Side, surface: Surface, other: Surface): Surface {
  if (!selectsNothing) return surface;
  return {
    entries: new Map([...surface.entries].filter(([path]) => other.entries.has(path))),
    types: new Map([...surface.types].filter(([path]) => other.types.has(path))),
  };
}

/** Compares two SDKs, or the SDKs that two schemas give. A fault in either rejects with a `SpecsmithError`. */
export async function diff(options: DiffOptions): Promise<DiffReport> {
  const { old: oldSource, new: newSource, oldOverrides, oldOverlays, ...shared } = options;
  const { isBuiltPackage } = await import("../surface/built-package.js");
  const isBuilt = (source: DiffOptions["old"]): source is string =>
    typeof source === "string" && isBuiltPackage(source);
  const unused = SCHEMA_OPTIONS.find((option) => options[option] && isBuilt(oldSource) && isBuilt(newSource));
  if (unused ?? ((oldOverrides ?? oldOverlays) && isBuilt(oldSource))) {
    const name = unused ?? (oldOverrides ? "old-overrides" : "old-overlay");
    const flag = name === "overlays" ? "--overlay" : `--${name}`;
    const message = `${flag} is for schemas, and a built SDK is compared as it is.`;
    throw new SpecsmithError({
      code: "invalid-option",
      message,
      fix: `Leave ${flag} out, or name the schemas.`,
    });
  }
  const read = (
    source: DiffOptions["old"],
    overrides = shared.overrides,
    overlays = shared.overlays,
  ): Promise<Side> => {
    options.onProgress?.("reading declarations");
    return isBuilt(source)
      ? readBuilt(source)
      : readSchema({ ...shared, ...schemaSource(source), overrides, overlays });
  };
  const before = await read(oldSource, oldOverrides, oldOverlays);
  const after = await read(newSource);

  const misspelt = after.unmatched.filter(({ message }) =>
    before.unmatched.some((each) => each.message === message),
  );
  if (misspelt.length > 0) throw new SpecsmithError(...misspelt);
  options.onProgress?.("comparing");
  const [old, next] = await surfacesOf(before, after);
  const changes = compareSurfaces(selected(before, old, next), selected(after, next, old));
  const breaking = changes.some((change) => change.breaking);
  const bump = breaking ? "major" : changes.length > 0 ? "minor" : "none";
  return { formatVersion: 1, old: before.built.label, new: after.built.label, breaking, bump, changes };
}
