import { descend, placeOf, rootTrail, type SourceDocument, type Trail } from "../../../load/document.js";
import { validateAgainst } from "../../../load/validate.js";
import type { Diagnostics } from "../../../model/diagnostics.js";
import { didYouMean } from "../../../model/suggest.js";
import type { Fact } from "../infer/fact.js";
import type { OverridesFile, Versioned } from "./format.js";
import schema from "../../../../schemas/overrides.schema.json";

export function checkedOverrides(overrides: SourceDocument | undefined): OverridesFile {
  if (overrides) validateAgainst(schema, overrides);
  return overrides?.value ?? {};
}

/** Compares the numbers in two versions, so that 4.9 comes before 4.10. */
function compareVersions(left: string, right: string): number {
  const [ours = [], theirs = []] = [left, right].map((version) => version.match(/\d+/g)?.map(Number));
  const gaps = Array.from(
    { length: Math.max(ours.length, theirs.length) },
    (_, at) => (ours[at] ?? 0) - (theirs[at] ?? 0),
  );
  return gaps.find((gap) => gap !== 0) ?? 0;
}

interface Checking {
  readonly diagnostics: Diagnostics;
  /** The document's `info.version`. */
  readonly version: string;
}

/** A place in the overrides file, which knows whether what is named there has to exist in this document. */
export class OverrideLocation {
  readonly trail: Trail;
  readonly #checking: Checking;
  readonly #ifMissing: "error" | "warn" | "pass";

  constructor(trail: Trail, checking: Checking, ifMissing: "error" | "warn" | "pass" = "error") {
    this.trail = trail;
    this.#checking = checking;
    this.#ifMissing = ifMissing;
  }

  static root(overrides: SourceDocument | undefined, checking: Checking): OverrideLocation {
    return new OverrideLocation(rootTrail(overrides?.file ?? "overrides"), checking);
  }

  at(...keys: readonly (string | number)[]): OverrideLocation {
    return new OverrideLocation(descend(this.trail, ...keys), this.#checking, this.#ifMissing);
  }

  /** This place, under the terms of the entry that is written here. */
  under({ since, until, optional }: Versioned): OverrideLocation {
    const { version } = this.#checking;
    const outside =
      (since && compareVersions(version, since) < 0) || (until && compareVersions(version, until) > 0);
    const passes = outside || this.#ifMissing === "pass";
    return new OverrideLocation(
      this.trail,
      this.#checking,
      passes ? "pass" : optional ? "warn" : this.#ifMissing,
    );
  }

  /** This place, where a miss has been reported by another use of the same entry. */
  lenient(): OverrideLocation {
    return new OverrideLocation(this.trail, this.#checking, "pass");
  }

  /** A fact that is written here. */
  declares<Value>(value: Value): Fact<Value> {
    return {
      value,
      origin: "overrides",
      reason: (placeOf(this.trail).at ?? "").slice(1).replaceAll("/", "."),
    };
  }

  /** Reports that `name` matches none of the `known` things of its `kind`. */
  missing(kind: string, name: string, known: Iterable<string>): undefined {
    if (this.#ifMissing === "pass") return;
    this.#checking.diagnostics[this.#ifMissing]({
      ...placeOf(this.trail),
      code: "override-unmatched",
      message: `There is no ${kind} "${name}" in this document (version ${this.#checking.version}).`,
      fix: didYouMean(name, known) ?? "Correct it, or say with since or until which versions have it.",
    });
  }

  invalid(message: string, fix: string): undefined {
    this.#checking.diagnostics.error({ ...placeOf(this.trail), code: "override-invalid", message, fix });
  }
}
