import { SpecsmithError, type Problem } from "../../model/diagnostics.js";
import { DEVICE_NAMES, identifier } from "../../model/identifiers.js";
import { settleNames, type NameClaim } from "../../model/name-claims.js";
import { didYouMean } from "../../model/suggest.js";
import { groupOf } from "./kind.js";

/** The package's own files, folders and exports, in every target. */
const RESERVED = ["index", "types", "provider", "node_modules", "_runtime", "_sdk", ...DEVICE_NAMES];
const MAX_NAME_LENGTH = 200;

export interface ModuleNames {
  /** From a `group/version` to its module, such as `cert_manager/v1`. */
  readonly moduleOf: (groupVersion: string) => string;
  /** What to tell the user about a group that did not get its short name. */
  readonly clashes: ReadonlyMap<string, Problem>;
}

function shortName(group: string): string {
  return identifier(group.split(".")[0] ?? "");
}

/** A hyphen is doubled so that `net.edge` and `net-edge` stay apart. */
function longName(group: string): string {
  return identifier(group.replaceAll("-", "__").slice(0, MAX_NAME_LENGTH));
}

function checkPins(
  pins: ReadonlyMap<string, string>,
  groups: readonly string[],
  names: readonly string[],
): void {
  const problems = [...pins].flatMap(([group, name]): Problem[] => {
    if (!groups.includes(group)) {
      const message = `modules names the group "${group}", which is not in the input.`;
      return [
        {
          code: "module-pin",
          message,
          fix: didYouMean(group, groups) ?? "Remove that line from the config.",
        },
      ];
    }
    if (names[groups.indexOf(group)] === name) return [];
    const message = `modules cannot give ${group} the name "${name}".`;
    const fix = `Use an identifier that no other group has and that is not a keyword or one of ${RESERVED.slice(0, 3).join(", ")}.`;
    return [{ code: "module-pin", message, fix }];
  });
  if (problems.length > 0) throw new SpecsmithError(...problems);
}

/** A group is named by its first label. Groups that share one all take their full names, unless one is built in. */
export function nameModules(
  builtInByGroup: ReadonlyMap<string, boolean>,
  pinned: Readonly<Record<string, string>> = {},
): ModuleNames {
  const pins = new Map(Object.entries(pinned));
  const groups = [...builtInByGroup.keys()].sort();
  const claims = groups.map((group): NameClaim => ({
    preferred: pins.has(group) ? identifier(pins.get(group) ?? "") : shortName(group),
    rank: pins.has(group) ? 0 : builtInByGroup.get(group) ? 1 : 2,
    fallback: () => ({ name: longName(group), identity: group }),
  }));
  const names = settleNames(claims, { reserved: RESERVED, ignoreCase: true });
  checkPins(pins, groups, names);

  const byGroup = new Map(groups.map((group, index) => [group, names[index] ?? ""]));
  const clashes = new Map<string, Problem>();
  for (const [group, name] of byGroup) {
    if (pins.has(group) || name === shortName(group)) continue;
    clashes.set(group, {
      code: "name-clash",
      message: `The group ${group} is the module ${name}, because "${shortName(group)}" is reserved or shared with another group.`,
      fix: "To choose the name, set it under `modules` in specsmith.yaml.",
    });
  }
  return {
    moduleOf: (groupVersion) => {
      const version = identifier(groupVersion.slice(groupVersion.indexOf("/") + 1));
      return `${byGroup.get(groupOf(groupVersion))}/${RESERVED.includes(version) ? `${version}_` : version}`;
    },
    clashes,
  };
}
