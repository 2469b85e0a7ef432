import type { Diagnostics } from "../../../model/diagnostics.js";
import type { Api } from "../document/api.js";
import type { Operation } from "../document/operations.js";
import type { OverridesFile, Versioned } from "../overrides/format.js";
import type { Spot } from "../overrides/spot.js";
import { isUsableName } from "./names.js";

/** What the choice of resources and functions draws on. */
export interface Planning {
  readonly api: Api;
  readonly overrides: OverridesFile;
  readonly spot: Spot;
  readonly diagnostics: Diagnostics;
  /** The operations from which something may be inferred. */
  readonly candidates: readonly Operation[];
  /** Why an operation begins no resource or gives no function. */
  readonly reasons: Map<Operation["trail"], string>;
}

/** The entries under `resources` or `functions`, with the short form written out. */
export function entriesOf<Entry extends Versioned & { readonly path?: string }>(
  entries: Readonly<Record<string, string | Entry>> | undefined,
  at: Spot,
): { name: string; override: Entry; spot: Spot }[] {
  return Object.entries(entries ?? {}).flatMap(([name, written]) => {
    const override = (typeof written === "string" ? { path: written } : written) as Entry;
    const spot = at.at(name).under(override);
    if (isUsableName(name)) return [{ name, override, spot }];
    spot.invalid(`The name "${name}" is reserved or too long.`, "Choose another.");
    return [];
  });
}
