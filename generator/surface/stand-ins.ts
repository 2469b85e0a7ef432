// An SDK is read without its dependencies, which a tarball does not have. Each name that it takes from
// another package gets an opaque declaration instead, so that it does not decay to `any`.
import { ts } from "ts-morph";
import { literal } from "../print/text.js";
import { DEFERRED } from "./surface.js";

export const STAND_INS_FILE = "/stand-ins.d.ts";

/** The types of Pulumi whose meaning matters to a comparison. */
const PULUMI_TYPES: ReadonlyMap<string, string> = new Map([
  ["Input", "type Input<T> = T | Deferred;"],
  ["Inputs", "type Inputs = Record<string, any>;"],
  ["ID", "type ID = string;"],
  ["URN", "type URN = string;"],
]);

function standIn(module: string, path: string): string {
  const known = module === "@pulumi/pulumi" ? PULUMI_TYPES.get(path) : undefined;
  const [name, ...outer] = path.split(".").reverse();
  const opaque = `class ${name}<A = any, B = any, C = any> { private brand: A; }`;
  return known ?? (outer.length > 0 ? `namespace ${outer.reverse().join(".")} { ${opaque} }` : opaque);
}

function dottedName(node: ts.Node): string[] {
  if (ts.isQualifiedName(node)) return [...dottedName(node.left), node.right.text];
  if (ts.isPropertyAccessExpression(node)) return [...dottedName(node.expression), node.name.text];
  return ts.isIdentifier(node) ? [node.text] : [];
}

/** Calls `use` for each name, such as `asset.Archive`, that a file takes from another package. */
function forEachForeignName(file: ts.SourceFile, use: (module: string, path: string) => void): void {
  const namespaces = new Map<string, string>();
  const isForeign = (specifier: ts.Node): specifier is ts.StringLiteral =>
    ts.isStringLiteral(specifier) && !specifier.text.startsWith(".");

  for (const { moduleSpecifier, importClause } of file.statements.filter(ts.isImportDeclaration)) {
    const bindings = importClause?.namedBindings;
    if (!bindings || !isForeign(moduleSpecifier)) continue;
    if (ts.isNamespaceImport(bindings)) namespaces.set(bindings.name.text, moduleSpecifier.text);
    else
      for (const each of bindings.elements) use(moduleSpecifier.text, (each.propertyName ?? each.name).text);
  }

  function visit(node: ts.Node): void {
    if (ts.isQualifiedName(node) || ts.isPropertyAccessExpression(node)) {
      const [first = "", ...path] = dottedName(node);
      const module = namespaces.get(first);
      if (module !== undefined) use(module, path.join("."));
      return;
    }
    if (ts.isImportTypeNode(node) && node.qualifier && ts.isLiteralTypeNode(node.argument)) {
      const specifier = node.argument.literal;
      if (isForeign(specifier)) use(specifier.text, dottedName(node.qualifier).join("."));
    }
    ts.forEachChild(node, visit);
  }
  visit(file);
}

/** The text of `STAND_INS_FILE`. */
export function standInsFor(files: readonly ts.SourceFile[]): string {
  const modules = new Map<string, Set<string>>();
  for (const file of files) {
    forEachForeignName(file, (module, path) =>
      modules.set(module, (modules.get(module) ?? new Set()).add(path)),
    );
  }
  const declarations = [...modules].map(
    ([module, paths]) =>
      `declare module ${literal(module)} {\n${[...paths].map((path) => standIn(module, path)).join("\n")}\n}`,
  );
  const deferred = `declare class ${DEFERRED} { private brand; }\ntype Deferred = ${DEFERRED};`;
  return [deferred, ...declarations].join("\n");
}
