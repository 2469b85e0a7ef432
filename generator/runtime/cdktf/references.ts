import { propertyAccess, Token, type IResolvable } from "cdktf";
import { referenceName, type FieldTable } from "../../model/live-object.js";
import { hclString } from "./hcl.js";

export type Path = readonly (string | number)[];

/** The token for the value at `path` within `root`. */
export function descend(root: IResolvable, path: Path): IResolvable {
  const isBare = (step: string): boolean => /^[A-Za-z_]\w*$/.test(step) || Token.isUnresolved(step);
  const steps = path.map((step) => (typeof step === "number" || isBare(step) ? step : hclString(step)));
  return steps.length === 0 ? root : (propertyAccess(root, steps) as IResolvable);
}

/** A typed reference to the value at `path`. `locate` finds a path in Terraform. */
export function reference(table: FieldTable, locate: (path: Path) => IResolvable, path: Path = []): unknown {
  if (table === "string" || table === "quantity") return Token.asString(locate(path));
  if (table === "number") return Token.asNumber(locate(path));
  if (table === "boolean") return locate(path);

  // Locating may add a data source, which a reference that only leads to another must not do.
  const result = {
    creationStack: [],
    resolve: () => locate(path),
    toString: () => Token.asString(locate(path)),
  };
  if (typeof table !== "function") {
    const each = table === "any" ? table : table.each;
    return { ...result, get: (step: string | number) => reference(each, locate, [...path, step]) };
  }
  for (const [field, inner] of Object.entries(table())) {
    Object.defineProperty(result, referenceName(field), {
      get: () => reference(inner, locate, [...path, field]),
    });
  }
  return result;
}
