import type { Diagnostics } from "../../../model/diagnostics.js";
import type { Api } from "../document/api.js";
import type { Operation } from "../document/operations.js";
import { isUsableName } from "../infer/names.js";
import type { Defaults, OverridesFile, Versioned } from "./format.js";
import { OverrideLocation } from "./location.js";

/** What the choice of resources and functions draws on. */
export interface Planning {
  readonly api: Api;
  readonly overrides: OverridesFile;
  readonly defaults: Defaults;
  /** The top of the overrides file. */
  readonly root: OverrideLocation;
  readonly diagnostics: Diagnostics;
  /** The operations from which something may be inferred. */
  readonly candidates: readonly Operation[];
}

/** An entry under `resources` or `functions`. What is only inferred has an empty one. */
export interface Entry<Override> {
  readonly name: string;
  readonly override: Override;
  readonly location: OverrideLocation;
}

/** The entries under `resources` or `functions`, with the short form written out. */
export function entriesOf<Override extends Versioned & { readonly path?: string }>(
  entries: Readonly<Record<string, string | Override>> | undefined,
  at: OverrideLocation,
): Entry<Override>[] {
  return Object.entries(entries ?? {}).flatMap(([name, written]) => {
    const override = (typeof written === "string" ? { path: written } : written) as Override;
    const location = at.at(name).under(override);
    if (isUsableName(name)) return [{ name, override, location }];
    location.invalid(`The name "${name}" is reserved or too long.`, "Choose another.");
    return [];
  });
}
