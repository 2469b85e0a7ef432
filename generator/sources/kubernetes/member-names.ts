import { placeOf } from "../../load/document.js";
import type { Problem } from "../../model/diagnostics.js";
import { DEVICE_NAMES, identifier, pascalCase } from "../../model/identifiers.js";
import type { DerivedClass } from "../../model/kubernetes.js";
import { settleNames, type NameClaim } from "../../model/name-claims.js";
import { typeAt, type TypeId } from "../../model/types.js";
import type { DraftType } from "../json-schema/lower.js";
import type { Kind } from "./kind.js";

/** What the declaration files of any target import. */
const IMPORTED_NAMES = ["pulumi", "inputs", "outputs", "enums", "cdktf", "cdktn", "constructs"];

/** Real kinds keep their names first, then classes, then the types of fields. */
const RANK = { kind: 0, helper: 1, type: 2 } as const;

export interface KindNames extends DerivedClass {
  readonly configName: string;
  readonly patch?: DerivedClass;
  readonly list?: DerivedClass;
}

export interface MemberNames {
  readonly kinds: ReadonlyMap<Kind, KindNames>;
  readonly types: ReadonlyMap<TypeId, { readonly name: string; readonly patchName?: string }>;
  readonly clashes: readonly Problem[];
}

export interface ModuleMembers {
  readonly groupVersion: string;
  readonly kinds: readonly Kind[];
  /** Every type of the module, those of its kinds and lists included. */
  readonly typeIds: readonly TypeId[];
  /** The names of the real kinds in any version of the group. */
  readonly kindsInGroup: ReadonlySet<string>;
}

/** A property's part in a type's name, as crd2pulumi spells it. */
function word(property: string): string {
  return /^args?$/i.test(property) ? "Arguments" : pascalCase(property) || "Field";
}

/** The published SDK lowers the whole leading run of capitals: `apiservice`, `serviceCIDR`. */
function fileName(className: string): string {
  return className.replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
}

/** Gathers claims on one scope. Each gives back a function that reads its name once the scope is settled. */
class Claims {
  readonly #claims: NameClaim[] = [];
  readonly #reports: ((name: string) => void)[] = [];
  #names: readonly string[] = [];

  add(claim: NameClaim, onLost?: (name: string) => void): () => string {
    const index = this.#claims.push(claim) - 1;
    if (onLost) this.#reports[index] = onLost;
    return () => this.#names[index] ?? "";
  }

  /** Returns every name that was asked for or given. */
  settle(reserved: Iterable<string>, ignoreCase = false): string[] {
    this.#names = settleNames(this.#claims, { reserved, ignoreCase });
    const lost = this.#claims.flatMap(({ preferred }, index) => {
      const name = this.#names[index] ?? "";
      if (name === preferred) return [];
      this.#reports[index]?.(name);
      return [preferred];
    });
    return [...this.#names, ...lost];
  }
}

class ModuleNamer {
  readonly clashes: Problem[] = [];
  readonly #groupVersion: string;
  readonly #names = new Claims();
  readonly #patchNames = new Claims();
  readonly #files = new Claims();
  readonly #identities = new Map<string, number>();

  constructor(groupVersion: string) {
    this.#groupVersion = groupVersion;
  }

  report(file: string | undefined, message: string, at?: string): void {
    this.clashes.push({ code: "name-clash", file, at, message: `In ${this.#groupVersion}, ${message}` });
  }

  /** `base` and `suffix` joined, or else with an underscore between them. */
  helper(base: string, suffix: string, file?: string, claims = this.#names): () => string {
    const rank = suffix === "" ? RANK.kind : RANK.helper;
    const preferred = identifier(base + suffix);
    const fallback = (): { name: string; identity: string } => ({
      name: identifier(`${base}_${suffix}`),
      identity: `${base} ${suffix}`,
    });
    const onLost = (name: string): void =>
      this.report(file, `${preferred} is taken, so ${base}'s ${suffix || "class"} is named ${name}.`);
    return claims.add({ preferred, rank, fallback }, file === undefined ? undefined : onLost);
  }

  /** A class, its arguments and its file. `base + suffix` is the last part of its token. */
  class(base: string, suffix: string, rank: number, file: string): () => DerivedClass {
    const whole = base + suffix;
    const identity = `${base} ${suffix} ${rank}`;
    const claim = (claims: Claims, what: string, spell: (name: string) => string): (() => string) =>
      claims.add(
        {
          preferred: spell(identifier(whole)),
          rank,
          fallback: () => ({ name: spell(identifier(`${base}_${suffix}`)), identity }),
        },
        (name) =>
          this.report(file, `the ${what} of ${whole} is named ${name}, because the usual name is taken.`),
      );
    const name = claim(this.#names, "class", (text) => text);
    const fileOfClass = claim(this.#files, "file", fileName);
    const argsName = this.helper(whole, "Args", file);
    return () => ({ name: name(), file: fileOfClass(), argsName: argsName() });
  }

  type({ path, trail }: DraftType): () => string {
    const [root = "", ...properties] = path;
    const words = [root, ...properties.map(word)];
    const preferred = identifier(words.join(""));
    let identity: string | undefined;
    const fallback = (): { name: string; identity: string } => ({
      name: identifier(words.join("_")),
      identity: (identity ??= this.#distinct(JSON.stringify(path))),
    });
    return this.#names.add({ preferred, rank: RANK.type, fallback }, (name) => {
      const { file, at } = placeOf(trail);
      this.report(
        file,
        `${preferred} would name two things, so the type of ${path.join(".")} is ${name}.`,
        at,
      );
    });
  }

  /** Patch variants are named after the rest is settled, and give way to all of it. */
  settle(bases: () => Iterable<{ base: string; file: string | undefined }>): (() => string)[] {
    const taken = this.#names.settle(IMPORTED_NAMES);
    this.#files.settle(["index", ...DEVICE_NAMES], true);
    const patchNames = [...bases()].map(({ base, file }) =>
      this.helper(base, "Patch", file, this.#patchNames),
    );
    this.#patchNames.settle(taken);
    return patchNames;
  }

  #distinct(identity: string): string {
    const count = this.#identities.get(identity) ?? 0;
    this.#identities.set(identity, count + 1);
    return count === 0 ? identity : `${identity}${count}`;
  }
}

/** Names the classes, files and types of one group version. They share one scope, so any file can hold any. */
export function nameMembers(members: ModuleMembers, types: readonly DraftType[]): MemberNames {
  const namer = new ModuleNamer(members.groupVersion);
  const claimed = members.kinds.map((kind) => {
    // A helper's token would be that of the real kind, and the plugin tells them apart by token alone.
    const helper = (base: string, suffix: string): (() => DerivedClass) | undefined => {
      if (!members.kindsInGroup.has(base + suffix)) return namer.class(base, suffix, RANK.helper, kind.file);
      namer.report(
        kind.file,
        `${base + suffix} is a kind of its own, so ${kind.kind} gets no ${suffix || "List"} class.`,
      );
      return undefined;
    };
    return {
      kind,
      main: namer.class(kind.kind, "", RANK.kind, kind.file),
      configName: namer.helper(kind.kind, "Config"),
      patch: helper(kind.kind, "Patch"),
      list: kind.list && helper(kind.list.kind, ""),
    };
  });
  const classTypes = new Set(members.kinds.flatMap(({ type, list }) => [type, list?.type]));
  const plain = members.typeIds
    .filter((id) => !classTypes.has(id))
    .map((id) => ({ id, name: namer.type(typeAt(types, id)) }));
  const patchNames = namer.settle(() =>
    plain.map(({ id, name }) => ({ base: name(), file: placeOf(typeAt(types, id).trail).file })),
  );

  const typeNames = new Map<TypeId, { name: string; patchName?: string }>(
    plain.map(({ id, name }, index) => [id, { name: name(), patchName: patchNames[index]?.() }]),
  );
  const kinds = new Map<Kind, KindNames>();
  for (const { kind, main, configName, patch, list } of claimed) {
    const names = { ...main(), configName: configName(), patch: patch?.(), list: list?.() };
    kinds.set(kind, names);
    typeNames.set(kind.type, { name: names.name, patchName: names.patch?.name });
    if (kind.list && names.list) typeNames.set(kind.list.type, { name: names.list.name });
  }
  return { kinds, types: typeNames, clashes: namer.clashes };
}
