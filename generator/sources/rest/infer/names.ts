// A name comes from its own path alone, so other paths can change it only by wanting the very same name.
import { asBoolean } from "../../../load/document.js";
import { identifier, lowerFirst, upperFirst } from "../../../model/identifiers.js";
import { settleNames, type NameClaim } from "../../../model/name-claims.js";
import { wordsOf } from "../../../model/words.js";
import { labelOf, type Operation } from "../document/operations.js";
import { collectionOf, isParameter, type Route, type Segment } from "../document/route.js";
import { namesId, pascal, singular } from "../words.js";

const VERSION = /^(?:v\d[\w.]*|\d+(?:\.\d+)*|\d{4}-\d\d-\d\d)$/i;
const PREAMBLE = /^(?:api|apis|rest)$/i;
const MAX_NAME = 120;
/** The package's own exports and files, and the file names that Windows refuses. */
const OWN_EXPORTS = ["Provider", "ProviderArgs", "types"];
const OWN_FILES =
  "index provider types bin package schema client wire readme node_modules con prn aux nul".split(" ");

function namingSegments({ segments }: Route): readonly Segment[] {
  // As in /subscriptions/{id}/providers/Microsoft.Sql/servers, where what comes before the namespace is scope.
  const namespace = segments.findLastIndex(
    ({ key }, index) => key.includes(".") && segments[index - 1]?.key === "providers",
  );
  const rest = segments.slice(namespace + 1).filter(({ key }) => !VERSION.test(key));
  const start = rest.findIndex(({ key }) => !PREAMBLE.test(key));
  return start < 0 ? rest : rest.slice(start);
}

/** The words of a path, with each collection in the singular where a parameter picks from it. */
export function wordsOfPath(route: Route, isSetting: (parameter: string) => boolean): string[] {
  const segments = namingSegments(route);
  return segments.flatMap(({ words, parameters: [parameter] }, index) => {
    if (index === 0 && words.length === 0 && parameter !== undefined && !isSetting(parameter)) {
      const named = wordsOf(parameter);
      return named.length > 1 && (namesId(parameter) || /^(?:slug|name|key)$/.test(named.at(-1) ?? ""))
        ? named.slice(0, -1)
        : named;
    }
    return isParameter(segments[index + 1]) ? singular(words) : words;
  });
}

function versionOf({ segments }: Route): string {
  return segments.find(({ key }) => VERSION.test(key))?.key ?? "";
}

/** New versions are added and old paths are deprecated, so neither takes a name from what was there. */
function seniority({ route, node }: Operation, rank: number): number {
  const major = Math.min(Number(/\d+/.exec(versionOf(route))?.[0] ?? 0), 1e4);
  const unstable = /alpha|beta|preview/i.test(versionOf(route));
  return ((major * 2 + Number(unstable)) * 100 + rank) * 2 + Number(asBoolean(node.deprecated) ?? false);
}

export interface PathClaim {
  readonly operation: Operation;
  readonly preferred: string;
  /** Among paths of one version, the lowest keeps a contested name. */
  readonly rank: number;
}

/** Distinct names for what is inferred. `taken` are those that the overrides give. */
export function settlePathNames(
  claims: readonly PathClaim[],
  taken: Iterable<string>,
  lastResort: string,
): string[] {
  const versions = new Set(claims.map(({ operation }) => versionOf(operation.route)));
  const standing = claims.map(({ operation, preferred, rank }) => {
    const { route } = operation;
    const version = versions.size > 1 ? pascal(wordsOf(versionOf(route))) : "";
    const by = route.parameters.map((name) => pascal(wordsOf(name))).join("And");
    const suffix = `${version}${by && `By${by}`}`.slice(0, MAX_NAME / 2) || lastResort;
    return { operation, preferred: preferred.slice(0, MAX_NAME), suffix, rank: seniority(operation, rank) };
  });
  const equals = new Map<string, number>();
  const keyOf = ({ preferred, suffix, rank }: (typeof standing)[number]): string =>
    `${preferred} ${suffix} ${rank}`;
  for (const key of standing.map(keyOf)) equals.set(key, (equals.get(key) ?? 0) + 1);

  const ranked = standing.map((claim): NameClaim => {
    const { operation, preferred, rank } = claim;
    // Where even the parameters agree, as for /people and /persons, only the spelling is left.
    const spelling = pascal(collectionOf(operation.route).at(-1)?.words ?? []).slice(0, MAX_NAME / 4);
    const suffix = equals.get(keyOf(claim)) === 1 ? claim.suffix : `In${spelling}`;
    return { preferred, rank, fallback: () => ({ name: preferred + suffix, identity: labelOf(operation) }) };
  });
  return settleNames(ranked, { reserved: [...OWN_EXPORTS, ...taken] });
}

export function isUsableName(name: string): boolean {
  return identifier(name) === name && name.length <= MAX_NAME && !OWN_EXPORTS.includes(name);
}

/** The names that go with each class and function, and give way to all of those. */
export class DerivedNames {
  readonly #exports: ReadonlyMap<string, string>;
  readonly #files: ReadonlyMap<string, string>;

  constructor(resources: readonly string[], functions: readonly string[]) {
    const wanted = [
      ...resources.flatMap((name) => ["Args", "State"].map((suffix) => [name, suffix] as const)),
      ...functions.flatMap((name) =>
        ["Output", "Args", "OutputArgs", "Result"].map((suffix) => [name, suffix] as const),
      ),
    ];
    const claims = wanted.map(([name, suffix]): NameClaim => {
      const stem = suffix === "Output" ? name : upperFirst(name);
      return {
        preferred: stem + suffix,
        rank: -name.length,
        fallback: () => ({ name: `${stem}_${suffix}`, identity: name + suffix }),
      };
    });
    const owners = [...resources, ...functions];
    const exports = settleNames(claims, { reserved: [...OWN_EXPORTS, ...owners] });
    this.#exports = new Map(wanted.map((pair, index) => [pair.join(" "), exports[index] ?? ""]));

    const fileClaims = owners.map((name, rank): NameClaim => ({
      preferred: lowerFirst(name),
      rank,
      fallback: () => ({ name: `${lowerFirst(name)}_`, identity: name }),
    }));
    const files = settleNames(fileClaims, { reserved: OWN_FILES, ignoreCase: true });
    this.#files = new Map(owners.map((name, index) => [name, files[index] ?? ""]));
  }

  of(name: string, suffix: "Args" | "State" | "Output" | "OutputArgs" | "Result"): string {
    return this.#exports.get(`${name} ${suffix}`) ?? name + suffix;
  }

  file(name: string): string {
    return this.#files.get(name) ?? name;
  }
}
