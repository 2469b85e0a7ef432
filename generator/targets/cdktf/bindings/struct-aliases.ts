import type { Shape, Struct } from "../../../model/terraform.js";
import type { OutputFile } from "../../../output/file.js";
import { Imports, relativeSpecifier } from "../../../print/imports.js";
import { literal } from "../../../print/text.js";
import { modulePair } from "../../package/module-pair.js";
import type { BindingsContext } from "./context.js";
import { importShape, shapePath } from "./shape-modules.js";
import { structNames } from "./struct-names.js";

export interface Alias {
  readonly original: string;
  readonly name: string;
}

/** What one file of the published bindings may hold, by their way of weighing structs. */
const SHARD_WEIGHT = 400;

function weightOf({ layers, singleton }: Shape): number {
  return 2 + (layers.length === 1 ? (singleton ? 1 : 2) : 0);
}

/** Divides a resource's structs among files as the published bindings do, since programs import those. */
export function shardsOf(structs: readonly Struct[], { layout }: BindingsContext): Struct[][] {
  const shards: Struct[][] = [[]];
  let total = 0;
  for (const struct of structs) {
    const weight = weightOf(layout.at(struct.shape).shape);
    if ((total += weight) > SHARD_WEIGHT) {
      shards.push([]);
      total = weight;
    }
    shards.at(-1)?.push(struct);
  }
  return shards;
}

/** Collects `original as name` pairs, for a file in one folder, by the module that they come from. */
export class AliasGroups {
  readonly #byPath = new Map<string, Alias[]>();

  add(path: string, aliases: readonly Alias[]): void {
    if (!this.#byPath.get(path)?.push(...aliases)) this.#byPath.set(path, [...aliases]);
  }

  view(folder: string): { from: string; aliases: Alias[] }[] {
    return [...this.#byPath].map(([path, aliases]) => ({
      from: literal(relativeSpecifier(folder, path)),
      aliases,
    }));
  }
}

/** The statements that export shapes under the public names of `structs`. */
export function aliasStatements(
  structs: readonly Struct[],
  options: { readonly folder: string; readonly imports: Imports; readonly withClasses: boolean },
  { layout, render }: BindingsContext,
): { code: string; declarations: string } {
  const { folder, imports, withClasses } = options;
  const groups = new AliasGroups();
  const views = structs.map((struct) => {
    const placed = layout.at(struct.shape);
    const { shape, module, names: original } = placed;
    const names = structNames(struct.name, shape);
    const originalClasses = [original.reference, ...original.collections];
    const classes = (withClasses ? [names.reference, ...names.collections] : []).map((name, index) => ({
      name,
      original: originalClasses[index] ?? "",
    }));
    const others = (["type", "toJson", "toHcl"] as const).map((key) => ({
      name: names[key],
      original: original[key],
    }));
    groups.add(shapePath(module), [...others, ...classes]);
    return { from: importShape(imports, placed), names, original, classes };
  });
  return {
    code: render("cdktf/struct-aliases.js", { structs: views }),
    declarations: render("cdktf/struct-aliases.d.ts", { groups: groups.view(folder) }),
  };
}

/** The `index-structs` folder of a resource with too many structs for one file. */
export function* shardFiles(
  folder: string,
  shards: readonly Struct[][],
  context: BindingsContext,
): Iterable<OutputFile> {
  const names = shards.map((_, index) => `structs${index * SHARD_WEIGHT}`);
  for (const [index, structs] of shards.entries()) {
    const imports = new Imports(folder);
    const statements = aliasStatements(structs, { folder, imports, withClasses: true }, context);
    yield* modulePair(context.render, "cdktf/shard", `${folder}/${names[index]}`, {
      ...statements,
      imports: imports.view(),
    });
  }
  yield* modulePair(context.render, "cdktf/shard-index", `${folder}/index`, { names });
}
