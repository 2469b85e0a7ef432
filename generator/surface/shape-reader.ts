import { ts } from "ts-morph";
import { literal } from "../print/text.js";
import { STAND_INS_FILE } from "./stand-ins.js";
import { lazy, type Atom, type Member, type ObjectShape, type Shape } from "./surface.js";

const WRAPPERS: ReadonlySet<string> = new Set(["Output", "OutputInstance", "Promise"]);
const HIDDEN = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;

export function isDeprecated({ declarations = [] }: ts.Symbol): boolean {
  return declarations.some((declaration) => ts.getJSDocDeprecatedTag(declaration) !== undefined);
}

function isPublic({ name, valueDeclaration }: ts.Symbol): boolean {
  if (!valueDeclaration) return name !== "prototype";
  const key = ts.getNameOfDeclaration(valueDeclaration);
  const isSymbolic = key && (ts.isPrivateIdentifier(key) || name.startsWith("__@"));
  return !isSymbolic && !(ts.getCombinedModifierFlags(valueDeclaration) & HIDDEN);
}

/** CDKTF classes repeat each input as `putX`, `resetX` and `xInput`, and all of them as `internalValue`. */
function repeatsInput({ name, flags }: ts.Symbol, names: ReadonlySet<string>): boolean {
  if (flags & ts.SymbolFlags.Method) return /^(?:put|reset)[A-Z]/.test(name);
  if (!(flags & ts.SymbolFlags.Accessor)) return false;
  return name === "internalValue" || (name.endsWith("Input") && names.has(name.replace(/(?:Tf)?Input$/, "")));
}

interface DraftShape {
  atoms: Atom[];
  lists: (() => Shape)[];
  maps: (() => Shape)[];
  objects: ObjectShape[];
  mayBeUndefined: boolean;
}

/** Turns the checker's types into shapes. One type always gives one shape, so recursion can be seen. */
export class ShapeReader {
  readonly #checker: ts.TypeChecker;
  readonly #shapes = new Map<ts.Type, Shape>();
  readonly #objects = new Map<ts.Type, ObjectShape>();

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  shape(type: ts.Type): Shape {
    let shape = this.#shapes.get(type);
    if (!shape) {
      const draft: DraftShape = { atoms: [], lists: [], maps: [], objects: [], mayBeUndefined: false };
      this.#add(type, draft);
      this.#shapes.set(type, (shape = draft));
    }
    return shape;
  }

  member(symbol: ts.Symbol, optional = Boolean(symbol.flags & ts.SymbolFlags.Optional)): Member {
    const shape = (): Shape => this.shape(this.#checker.getTypeOfSymbol(symbol));
    return { shape, optional, deprecated: isDeprecated(symbol) };
  }

  members(type: ts.Type): Map<string, Member> {
    const symbols = type.getProperties().filter(isPublic);
    const names = new Set(symbols.map(({ name }) => name));
    return new Map(
      symbols.filter((symbol) => !repeatsInput(symbol, names)).map((each) => [each.name, this.member(each)]),
    );
  }

  /** Whether a type is the framework's or the language's, as opposed to the SDK's own. */
  isForeign(type: ts.Type): boolean {
    const declaration = type.getSymbol()?.declarations?.[0];
    if (!declaration || !(ts.isClassDeclaration(declaration) || ts.isInterfaceDeclaration(declaration))) {
      return false;
    }
    const { fileName } = declaration.getSourceFile();
    return fileName === STAND_INS_FILE || fileName.startsWith("/node_modules/");
  }

  #add(type: ts.Type, shape: DraftShape): void {
    // A branded primitive, such as `string & {}`, is that primitive.
    const primitive = type.isIntersection() && type.types.find(({ flags }) => !(flags & ts.TypeFlags.Object));
    if (type.isUnion()) for (const each of type.types) this.#add(each, shape);
    else if (primitive) this.#add(primitive, shape);
    else if (type.flags & ts.TypeFlags.VoidLike) shape.mayBeUndefined = true;
    else if (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) this.#addObject(type, shape);
    else if (!(type.flags & ts.TypeFlags.Never)) shape.atoms.push(this.#atom(type));
  }

  #atom(type: ts.Type): Atom {
    if (type.isStringLiteral() || type.isNumberLiteral()) {
      return { text: literal(type.value), within: typeof type.value };
    }
    // A name that is declared nowhere, such as Buffer, is `any` to the checker, but keeps its name.
    if (type.flags & ts.TypeFlags.Any) return { text: type.aliasSymbol?.name ?? "any" };
    const text = this.#checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
    if (type.flags & ts.TypeFlags.BooleanLiteral) return { text, within: "boolean" };
    return type.flags & ts.TypeFlags.TemplateLiteral ? { text, within: "string" } : { text };
  }

  #addObject(type: ts.Type, shape: DraftShape): void {
    const checker = this.#checker;
    if (this.isForeign(type)) {
      const { name } = type.symbol;
      const [argument] = (type as ts.TypeReference).target
        ? checker.getTypeArguments(type as ts.TypeReference)
        : [];
      if (argument && checker.isArrayType(type)) shape.lists.push(() => this.shape(argument));
      else if (argument && WRAPPERS.has(name)) this.#add(argument, shape);
      else shape.atoms.push({ text: name });
      return;
    }
    if (checker.isTupleType(type) || type.getCallSignatures().length > 0) {
      shape.atoms.push(this.#atom(type));
      return;
    }
    const collection = this.#collection(type);
    if (collection?.element === type) shape.atoms.push({ text: "unknown" });
    else if (collection) shape[collection.kind].push(() => this.shape(collection.element));
    else shape.objects.push(this.#object(type));
  }

  /** A map, or a CDKTF list or map, whose one member is `get(index)` or `get(key)`. */
  #collection(type: ts.Type): { kind: "lists" | "maps"; element: ts.Type } | undefined {
    const values = type.getStringIndexType();
    if (values) return type.getProperties().length === 0 ? { kind: "maps", element: values } : undefined;
    const get = type.getProperty("get");
    if (!get || !(get.flags & ts.SymbolFlags.Method)) return undefined;
    const [signature] = this.#checker.getTypeOfSymbol(get).getCallSignatures();
    if (signature?.parameters.length !== 1) return undefined;
    const isIndexed = signature.getTypeParameterAtPosition(0).flags & ts.TypeFlags.Number;
    return { kind: isIndexed ? "lists" : "maps", element: signature.getReturnType() };
  }

  #object(type: ts.Type): ObjectShape {
    let object = this.#objects.get(type);
    if (!object) {
      object = { members: lazy(() => this.members(type)), open: type.getStringIndexType() !== undefined };
      this.#objects.set(type, object);
    }
    return object;
  }
}
