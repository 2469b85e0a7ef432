import { Project, ts } from "ts-morph";
import { SpecsmithError } from "../model/diagnostics.js";
import type { BuiltPackage } from "./built-package.js";
import { STAND_INS_FILE, standInsFor } from "./stand-ins.js";

export interface Compiled {
  readonly checker: ts.TypeChecker;
  /** The entry's module; undefined where it exports nothing. */
  readonly root: ts.Symbol | undefined;
}

const ROOT = "/package/";
/** One that is never closed matches too, so that the search goes through a file once. */
const DOC_COMMENT = /^[ \t]*\/\*\*(?!\/)[^]*?(\*\/|(?![^]))/gm;

/** Comments are most of an SDK's text, and only a deprecation in them matters here. */
function withoutDocs(text: string): string {
  return text.replace(DOC_COMMENT, (comment, end) => {
    if (!end) return comment;
    return /[*\s]@deprecated\b/.test(comment) ? "/** @deprecated */" : "";
  });
}

/** The files of its own package from which a file takes names. */
function ownImports({ statements }: ts.SourceFile): ts.StringLiteral[] {
  return statements
    .filter((each) => ts.isExportDeclaration(each) || ts.isImportDeclaration(each))
    .flatMap((each) =>
      ts.isExportDeclaration(each) || each.importClause ? (each.moduleSpecifier ?? []) : [],
    )
    .filter(ts.isStringLiteral)
    .filter(({ text }) => text.startsWith("."));
}

/** A file that is cut short or missing would otherwise read as a removal, or as a harmless `any`. */
function damageIn(file: ts.SourceFile, program: ts.Program): string | undefined {
  const [syntax] = program.getSyntacticDiagnostics(file);
  if (syntax)
    return `It is not valid TypeScript: ${ts.flattenDiagnosticMessageText(syntax.messageText, " ")}`;
  const missing = ownImports(file).find((from) => !program.getTypeChecker().getSymbolAtLocation(from));
  return missing && `It imports "${missing.text}", which has no declarations in the package.`;
}

/** Parses the declarations that a package's entry leads to, in memory and without its dependencies. */
export function compile({ label, declarations, entry }: BuiltPackage): Compiled {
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
  const memory = project.getFileSystem();
  for (const [path, text] of declarations) memory.writeFileSync(ROOT + path, withoutDocs(text));
  const main = project.addSourceFileAtPath(ROOT + entry);
  const program = (): ts.Program => project.getProgram().compilerObject;
  const ownFiles = (): ts.SourceFile[] =>
    program()
      .getSourceFiles()
      .filter(({ fileName }) => fileName.startsWith(ROOT));
  project.createSourceFile(STAND_INS_FILE, standInsFor(ownFiles()));

  for (const file of ownFiles()) {
    const message = damageIn(file, program());
    if (!message) continue;
    const [at, fix] = [file.fileName.slice(ROOT.length), "Generate, build or fetch the package again."];
    throw new SpecsmithError({ code: "damaged-package", file: label, at, message, fix });
  }
  const checker = program().getTypeChecker();
  return { checker, root: checker.getSymbolAtLocation(main.compilerNode) };
}
