import { Project, ts } from "ts-morph";
import type { BuiltPackage } from "./built-package.js";
import { SpecsmithError } from "../model/diagnostics.js";
import { isDeprecated, ShapeReader } from "./shape-reader.js";
import { STAND_INS_FILE, standInsFor } from "./stand-ins.js";
import { NOTHING, type Entry, type Member, type Shape, type Surface } from "./surface.js";

const ROOT = "/package/";
const DOC_COMMENT = /^[ \t]*\/\*\*[^]*?\*\//gm;
const NO_INPUTS: Member = { shape: () => NOTHING, optional: true, deprecated: false };

/** Comments are most of an SDK's text, and only a deprecation in them matters here. */
function withoutDocs(text: string): string {
  return text.replace(DOC_COMMENT, (comment) =>
    /[*\s]@deprecated\b/.test(comment) ? "/** @deprecated */" : "",
  );
}

/** A file that is cut short or missing would read as a harmless `any`, or as a removal. */
function refuseDamaged(program: ts.Program, files: readonly ts.SourceFile[], label: string): void {
  const checker = program.getTypeChecker();
  for (const file of files) {
    const missing = file.statements
      .map((each) =>
        (ts.isImportDeclaration(each) && each.importClause) || ts.isExportDeclaration(each)
          ? each.moduleSpecifier
          : undefined,
      )
      .find(
        (from) =>
          from && ts.isStringLiteral(from) && from.text.startsWith(".") && !checker.getSymbolAtLocation(from),
      );
    const [syntax] = program.getSyntacticDiagnostics(file);
    if (!missing && !syntax) continue;
    throw new SpecsmithError({
      code: "damaged-package",
      file: label,
      at: file.fileName.slice(ROOT.length),
      message: syntax
        ? `It is not valid TypeScript: ${ts.flattenDiagnosticMessageText(syntax.messageText, " ")}`
        : `It imports ${missing?.getText()}, which has no declarations in the package.`,
      fix: "Generate, build or fetch the package again.",
    });
  }
}

function compile({ label, declarations, entry }: BuiltPackage): {
  checker: ts.TypeChecker;
  root?: ts.Symbol;
} {
  const project = new Project({
    useInMemoryFileSystem: true,
    compilerOptions: {
      strict: true,
      lib: ["lib.es5.d.ts"],
      types: [],
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    },
  });
  // Only the files that the entry leads to are parsed.
  for (const [path, text] of declarations)
    project.getFileSystem().writeFileSync(ROOT + path, withoutDocs(text));
  const main = project.addSourceFileAtPath(ROOT + entry);
  const ownFiles = (): ts.SourceFile[] =>
    project
      .getProgram()
      .compilerObject.getSourceFiles()
      .filter(({ fileName }) => fileName.startsWith(ROOT));
  project.createSourceFile(STAND_INS_FILE, standInsFor(ownFiles()));
  const program = project.getProgram().compilerObject;
  refuseDamaged(program, ownFiles(), label);
  const checker = program.getTypeChecker();
  return { checker, root: checker.getSymbolAtLocation(main.compilerNode) };
}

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
    const deprecated = isDeprecated(symbol) || (type.symbol !== undefined && isDeprecated(type.symbol));
    const outputs = (): Shape => this.#shapes.shape(signature?.getReturnType() ?? type);
    if (!signature) {
      this.entries.set(path, {
        subject: "value",
        deprecated,
        inputs: NO_INPUTS,
        outputs,
        statics: new Map(),
      });
      return;
    }
    // CDKTF exports mappers and reference classes for every nested block. They follow from the block.
    const first = (): ts.Type => signature.getTypeParameterAtPosition(0);
    if (!construct && /To(?:Hcl)?Terraform$/.test(path))
      this.types.set(path, () => this.#shapes.shape(first()));
    else if (construct && first().getSymbol()?.name === "IInterpolatingParent") this.types.set(path, outputs);
    else {
      this.types.delete(path);
      const subject = construct ? "resource" : "function";
      const inputs = this.#inputs(signature, subject);
      this.entries.set(path, { subject, deprecated, inputs, outputs, statics: this.#shapes.members(type) });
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
