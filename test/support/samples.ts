import { readFileSync } from "node:fs";
import { Node, Project } from "ts-morph";
import { shared } from "./paths";

const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
const parse = (text) => project.createSourceFile(`${project.getSourceFiles().length}.d.ts`, text);
const compact = (node) =>
  node
    ?.getText()
    .replace(/\s+|;(?=\s*\})/g, "")
    .replaceAll("'", '"') ?? "";
const alternatives = (type) => (Node.isUnionTypeNode(type) ? type.getTypeNodes() : [type]);

/** Whether type `ours` is written as `theirs` is, but for the order of unions and, if `orWider`, more members. */
function matches(ours, theirs, orWider) {
  if (!ours || !theirs) return ours === theirs;
  const [left, right] = [alternatives(ours), alternatives(theirs)];
  if (left.length > 1 || right.length > 1) {
    const covered = right.every((member) => left.some((each) => matches(each, member, orWider)));
    return covered && (orWider || left.length === right.length);
  }
  const [parts, wanted] = [ours.forEachChildAsArray(), theirs.forEachChildAsArray()];
  if (wanted.length === 0 || ours.getKind() !== theirs.getKind()) return compact(ours) === compact(theirs);
  return (
    parts.length === wanted.length && parts.every((part, index) => matches(part, wanted[index], orWider))
  );
}

const isMember = (node) => /Declaration|Accessor|Signature|Constructor/.test(node.getKindName());

/** From "Declaration kind name" to the node of each member, and of each `extends` clause. */
export function membersOf(text) {
  const file = parse(text);
  const members = new Map();
  for (const declaration of [...file.getClasses(), ...file.getInterfaces()]) {
    const owner = declaration.getName();
    members.set(`${owner} extends ${declaration.getHeritageClauses().map(compact)}`, undefined);
    for (const member of declaration.forEachChildAsArray().filter(isMember)) {
      if (member.hasModifier?.("private")) continue;
      members.set(`${owner} ${member.getKindName()} ${member.getName?.() ?? ""}`, member);
    }
  }
  return members;
}

/** The differences between two declaration files, comments and private members aside. An input may accept more. */
export function declarationDifferences(ourText, theirText) {
  const [ours, theirs] = [membersOf(ourText), membersOf(theirText)];
  const isInput = (member) => Node.isInterfaceDeclaration(member.getParent());
  return [
    ...[...ours.keys()].filter((key) => !theirs.has(key)).map((key) => `extra: ${key}`),
    ...[...theirs].flatMap(([key, member]) => {
      if (!ours.has(key)) return [`missing: ${key}`];
      if (!member || matches(ours.get(key), member, isInput(member))) return [];
      return [`different: ${key}: ours is ${ours.get(key).getText()} but theirs is ${member.getText()}`];
    }),
  ];
}

/** Compares a generated .d.ts file with one of ../shared/surfaces, named without its .txt. */
export function sampleDifferences(file, sample) {
  const text = readFileSync(shared("surfaces", `${sample}.txt`), "utf8");
  return declarationDifferences(readFileSync(file, "utf8"), text.slice(text.search(/^import /m)));
}
