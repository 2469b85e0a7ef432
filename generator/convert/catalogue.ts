import { hasAtom, membersOf, type Entry, type Shape, type Surface } from "../surface/surface.js";

/** The class that an SDK has for a kind. */
export interface KindClass {
  /** The name that a program imports. */
  readonly packageName: string;
  /** From the package's root, such as `apps.v1.Deployment`. */
  readonly path: string;
  readonly inputs: Shape;
  readonly takesStatus: boolean;
  /** False also where the SDK does not say. */
  readonly clusterScoped: boolean;
}

export function kindKey({
  apiVersion,
  kind,
}: {
  readonly apiVersion: string;
  readonly kind: string;
}): string {
  return `${apiVersion} ${kind}`;
}

/** The one string that a member can be. */
function constantOf(entry: Entry, name: string): string | undefined {
  const atoms = membersOf(entry.inputs.shape()).get(name)?.shape().atoms ?? [];
  const [only, other] = atoms.filter(({ text }) => text.startsWith('"'));
  return only && !other ? JSON.parse(only.text) : undefined;
}

/** A Patch class has the `kind` of the class that it patches, and a name that says so. */
function rankOf(path: string, kind: string): number {
  return path.endsWith(`.${kind}`) ? 0 : /Patch(?:_\w*)?$/.test(path) ? 2 : 1;
}

/** An SDK's classes, by `kindKey`. They are known by their types, so a published SDK serves as well as ours. */
export function catalogueOf(surface: Surface, packageName: string): Map<string, KindClass> {
  const classes = new Map<string, KindClass>();
  for (const [path, entry] of surface.entries) {
    const [apiVersion, kind] = ["apiVersion", "kind"].map((name) => constantOf(entry, name));
    if (entry.subject !== "resource" || !apiVersion || !kind) continue;
    const key = kindKey({ apiVersion, kind });
    const rival = classes.get(key);
    if (rival && rankOf(rival.path, kind) <= rankOf(path, kind)) continue;
    const inputs = entry.inputs.shape();
    const scope = entry.statics.get("scope")?.shape();
    const clusterScoped = scope !== undefined && hasAtom(scope, '"Cluster"');
    classes.set(key, {
      packageName,
      path,
      inputs,
      takesStatus: membersOf(inputs).has("status"),
      clusterScoped,
    });
  }
  return classes;
}
