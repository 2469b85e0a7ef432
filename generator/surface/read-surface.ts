import { ts } from "ts-morph";
import type { BuiltPackage } from "./built-package.js";
import { compile } from "./compile.js";
import { isDeprecated, ShapeReader } from "./shape-reader.js";
import { NOTHING, type Entry, type Member, type Shape, type Surface } from "./surface.js";

const NO_INPUTS: Member = { shape: () => NOTHING, optional: true, deprecated: false };

class ExportReader implements Surface {
  readonly entries = new Map<string, Entry>();
  readonly types = new Map<string, () => Shape>();
  readonly #checker: ts.TypeChecker;
  readonly #shapes: ShapeReader;

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
    this.#shapes = new ShapeReader(checker);
  }

  readModule(module: ts.Symbol, prefix = "", outer: readonly ts.Symbol[] = []): void {
    if (outer.includes(module)) return;
    for (const exported of this.#checker.getExportsOfModule(module)) {
      // A default export only repeats the named ones, for `import sdk from`.
      if (exported.name === "default") continue;
      const isAlias = exported.flags & ts.SymbolFlags.Alias;
      const symbol = isAlias ? this.#checker.getAliasedSymbol(exported) : exported;
      const path = prefix + exported.name;
      if (symbol.flags & ts.SymbolFlags.Type) {
        this.types.set(path, () => this.#shapes.shape(this.#checker.getDeclaredTypeOfSymbol(symbol)));
      }
      if (symbol.flags & ts.SymbolFlags.Module) this.readModule(symbol, `${path}.`, [...outer, module]);
      if (symbol.flags & (ts.SymbolFlags.Value & ~ts.SymbolFlags.ValueModule)) this.#readValue(symbol, path);
    }
  }

  #readValue(symbol: ts.Symbol, path: string): void {
    const type = this.#checker.getTypeOfSymbol(symbol);
    const [construct] = type.getConstructSignatures();
    const signature = construct ?? type.getCallSignatures()[0];
    const outputs = (): Shape => this.#shapes.shape(signature?.getReturnType() ?? type);
    const first = signature?.parameters[0] && signature.getTypeParameterAtPosition(0);

    // CDKTF exports two mappers and a reference class for every nested block. They follow from the block.
    if (first && !construct && /To(?:Hcl)?Terraform$/.test(path)) {
      this.types.set(path, () => this.#shapes.shape(first));
    } else if (construct && first?.getSymbol()?.name === "IInterpolatingParent") {
      this.types.set(path, outputs);
    } else {
      const subject = construct ? "resource" : signature ? "function" : "value";
      if (construct) this.types.delete(path);
      this.entries.set(path, {
        subject,
        deprecated: [symbol, type.getSymbol()].some((each) => each && isDeprecated(each)),
        inputs: signature ? this.#inputs(signature, subject) : NO_INPUTS,
        outputs,
        statics: signature ? this.#shapes.members(type) : new Map(),
      });
    }
  }

  /** The parameter that holds the arguments; for a function that has none such, its parameters as members. */
  #inputs(signature: ts.Signature, subject: Entry["subject"]): Member {
    const parameters = signature.parameters.flatMap((symbol): [string, Member][] => {
      const type = this.#checker.getNonNullableType(this.#checker.getTypeOfSymbol(symbol));
      const optional = this.#checker.isOptionalParameter(symbol.valueDeclaration as ts.ParameterDeclaration);
      const isOptions =
        symbol.name === "opts" || (this.#shapes.isForeign(type) && !this.#checker.isArrayType(type));
      return isOptions ? [] : [[symbol.name, this.#shapes.member(symbol, optional)]];
    });
    const candidates = subject === "resource" || parameters.length === 1 ? parameters : [];
    const args = candidates.find(([, { shape }]) => shape().objects.length + shape().maps.length > 0);
    if (args) return args[1];
    const members = new Map(subject === "resource" ? [] : parameters);
    const shape: Shape = { ...NOTHING, objects: [{ members: () => members, open: false }] };
    return { ...NO_INPUTS, shape: () => shape };
  }
}

/** Reads what a package exports from its root. None of its code is run. */
export function readSurface(built: BuiltPackage): Surface {
  const { checker, root } = compile(built);
  const reader = new ExportReader(checker);
  if (root) reader.readModule(root);
  return reader;
}
