import type { Problem } from "../../model/diagnostics.js";
import { DEVICE_NAMES, pascalCase } from "../../model/identifiers.js";
import type { DerivedClass } from "../../model/kubernetes.js";
import { typeAt, type TypeId } from "../../model/types.js";
import type { DraftType } from "../json-schema/lower.js";
import type { Kind } from "./kind.js";
import { Name, RANK, settle } from "./name-scope.js";

/** What the declaration files of any target import. */
const IMPORTED_NAMES = ["pulumi", "inputs", "outputs", "enums", "cdktf", "cdktn", "constructs"];
const RESERVED_FILES = ["index", ...DEVICE_NAMES];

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

type ClassNames = Readonly<Record<keyof DerivedClass, Name>>;

/** The published SDK lowers the whole leading run of capitals: `apiservice`, `serviceCIDR`. */
function fileWords([base = "", suffix = ""]: readonly string[]): string[] {
  const file = (base + suffix).replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
  return [file.slice(0, base.length), file.slice(base.length)];
}

function classNames(words: readonly string[], rank: number, subject: string): ClassNames {
  return {
    name: new Name(words, rank, () => subject),
    file: new Name(fileWords(words), rank, () => `the file of ${subject}`),
    argsName: new Name([words.join(""), "Args"], RANK.helper, () => `the arguments of ${subject}`),
  };
}

function valuesOf({ name, file, argsName }: ClassNames): DerivedClass {
  return { name: name.value, file: file.value, argsName: argsName.value };
}

/** Returns a function that names a type by the path to it, as crd2pulumi does. */
function typeNamer(): (draft: DraftType) => Name {
  const words = new Map<string, string>();
  const wordOf = (key: string, index: number): string => {
    if (index === 0) return key;
    let word = words.get(key);
    if (word === undefined)
      words.set(key, (word = /^args?$/i.test(key) ? "Arguments" : pascalCase(key) || "Field"));
    return word;
  };
  const subjects = new Map<string, number>();
  return ({ path }) => {
    let subject: string | undefined;
    const describe = (): string => {
      const text = `the type of ${path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join(".")}`;
      // One path can lead to two types, such as an object and a list of objects.
      const count = (subjects.get(text) ?? 0) + 1;
      subjects.set(text, count);
      return count === 1 ? text : `${text} (${count})`;
    };
    return new Name(path.map(wordOf), RANK.type, () => (subject ??= describe()));
  };
}

/** Names the classes, files and types of one group version. They share one scope, so any file can hold any. */
export function nameMembers(members: ModuleMembers, types: readonly DraftType[]): MemberNames {
  const clashes: Problem[] = [];
  const report = (message: string): void =>
    void clashes.push({ code: "name-clash", message: `In ${members.groupVersion}, ${message}.` });

  const claimed = members.kinds.map((kind) => {
    const helper = (words: readonly string[], role: string): ClassNames | undefined => {
      if (!members.kindsInGroup.has(words.join("")))
        return classNames(words, RANK.helper, `${kind.kind}'s ${role}`);
      // Its token would be that of the real kind, and the plugin knows a class by its token alone.
      report(`${words.join("")} is a kind of its own, so ${kind.kind} gets no ${role} class`);
      return undefined;
    };
    return {
      kind,
      main: classNames([kind.kind], RANK.kind, kind.kind),
      patch: helper([kind.kind, "Patch"], "Patch"),
      list: kind.list && helper([kind.list.kind], "List"),
      config: new Name([kind.kind, "Config"], RANK.helper, () => `the config of ${kind.kind}`),
    };
  });
  const classes = claimed.flatMap(({ main, patch, list }) => [main, patch ?? [], list ?? []].flat());
  const classTypes = new Set(members.kinds.flatMap(({ type, list }) => [type, list?.type]));
  const plainIds = members.typeIds.filter((id) => !classTypes.has(id));
  const nameType = typeNamer();
  const plain = plainIds.map((id) => nameType(typeAt(types, id)));
  const first = [...classes.flatMap(({ name, argsName }) => [name, argsName]), ...plain];
  const lost = [
    ...settle(first, { reserved: IMPORTED_NAMES }),
    ...settle(
      classes.map(({ file }) => file),
      { reserved: RESERVED_FILES, ignoreCase: true },
    ),
  ];

  // These follow names that are now final, and give way to all of them. Only CDKTF uses, and reports, a config.
  const patches = plain.map(
    ({ value }) => new Name([value, "Patch"], RANK.type, () => `the Patch type of ${value}`),
  );
  const configs = claimed.map(({ config }) => config);
  const reserved = [...first.map(({ value }) => value), ...lost.map(({ preferred }) => preferred)];
  lost.push(...settle([...configs, ...patches], { reserved }).filter(({ rank }) => rank === RANK.type));
  for (const { preferred, subject, value } of lost)
    report(`"${preferred}" is taken, so ${subject()} is named ${value}`);

  const typeNames = new Map<TypeId, { name: string; patchName?: string }>();
  plainIds.forEach((id, index) =>
    typeNames.set(id, { name: plain[index]?.value ?? "", patchName: patches[index]?.value }),
  );
  const kinds = new Map<Kind, KindNames>();
  for (const { kind, main, patch, list, config } of claimed) {
    kinds.set(kind, {
      ...valuesOf(main),
      configName: config.value,
      patch: patch && valuesOf(patch),
      list: list && valuesOf(list),
    });
    typeNames.set(kind.type, { name: main.name.value, patchName: patch?.name.value });
    if (kind.list && list) typeNames.set(kind.list.type, { name: list.name.value });
  }
  return { kinds, types: typeNames, clashes };
}
