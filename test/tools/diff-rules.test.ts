import { beforeAll, describe, expect, test } from "vitest";
import { scratch, writeTree } from "../support/paths";
import { typecheck } from "../support/typecheck";
import { diffOf } from "./fixtures";

/** The old and new member, what that is as an input and as an output, and a value that the old one takes. */
const RULES = {
  addOptional: ["", "x?: string", "added", "added"],
  addRequired: ["", "x: string", "! added", "added", "undefined"],
  remove: ["x?: string", "", "! removed", "! removed", '"a"'],
  nowRequired: ["x?: string", "x: string", "! changed", "changed", "undefined"],
  nowOptional: ["x: string", "x?: string", "changed", "! changed", '"a"'],
  widen: ["x: string", "x: string | number", "changed", "! changed", '"a"'],
  narrow: ["x: string | number", "x: string", "! changed", "changed", "1"],
  retype: ["x: string", "x: number", "! changed", "! changed", '"a"'],
  enumGains: ['x: "a"', 'x: "a" | "b"', "changed", "! changed", '"a"'],
  enumLoses: ['x: "a" | "b"', 'x: "a"', "! changed", "changed", '"b"'],
  enumOpens: ['x: "a" | "b"', "x: string", "changed", "! changed", '"b"'],
  enumCloses: ["x: string", 'x: "a"', "! changed", "changed", '"z"'],
  nullable: ["x: string", "x: string | null", "changed", "! changed", '"a"'],
  toList: ["x: string", "x: string[]", "! changed", "! changed", '"a"'],
  toAny: ["x: string", "x: any", "changed", "! changed", '"a"'],
  fromAny: ["x: any", "x: string", "! changed", "! changed", "1"],
  mapToObject: ["x: Record<string, string>", "x: { a?: string }", "! changed", "! changed", '{ b: "b" }'],
  closes: ["x: { a?: 1; [key: string]: any }", "x: { a?: 1 }", "! changed", "! changed", "{ b: 1 }"],
  deprecate: ["x: string", "\n/** @deprecated Use y. */\nx: string", "deprecated", "deprecated", '"a"'],
};

const PULUMI = 'import * as pulumi from "@pulumi/pulumi";\n';

/** A class whose arguments and whose output `value` have the given type. */
const resource = (name, type) => `export declare class ${name} extends pulumi.CustomResource {
  constructor(name: string, args: ${type}, opts?: pulumi.CustomResourceOptions);
  readonly value: pulumi.Output<${type}>;
}\n`;

function compare(old, next) {
  const folder = writeTree(scratch(), { "old/index.d.ts": PULUMI + old, "new/index.d.ts": PULUMI + next });
  return diffOf(["old", "new"], folder);
}

describe("inputs and outputs break in opposite directions", () => {
  const sdk = (side) =>
    Object.entries(RULES)
      .map(([name, rule]) => resource(name, `{ other?: 1; ${rule[side]} }`))
      .join("");
  let lines;
  beforeAll(async () => ({ lines } = await compare(sdk(0), sdk(1))));

  test.each(Object.entries(RULES))("%s", (name, [, , input, output]) => {
    expect(lines.filter((line) => line.includes(` ${name}.`))).toEqual(
      [`${input} input ${name}.x`, `${output} output ${name}.value.x`].toSorted(),
    );
  });

  test("the compiler agrees on which inputs break", async () => {
    const rules = Object.entries(RULES);
    const calls = rules.map(([name, [, , , , value = "undefined"]]) => {
      return `new sdk.${name}("a", { ${value === "undefined" ? "" : `x: ${value}`} });`;
    });
    const program = (side) => `${calls.join("\n")}\nimport * as sdk from "./${side}";`;
    const folder = writeTree(scratch(), {
      "old.d.ts": PULUMI + sdk(0),
      "new.d.ts": PULUMI + sdk(1),
      "before.ts": program("old"),
      "after.ts": program("new"),
    });
    const errors = await typecheck(folder, { options: { skipLibCheck: true } });
    expect(errors.map(({ file, line }) => `${file} ${rules[line - 1][0]}`)).toEqual(
      rules
        .filter(([name]) => lines.some((line) => line.match(`^! \\w+ input ${name}\\.`)))
        .map(([name]) => `after.ts ${name}`),
    );
  });
});

test("two spellings of one type are no change", async () => {
  const old = `export interface Args {
      a?: pulumi.Input<string>; b: pulumi.Input<pulumi.Input<number>[]>; c: { [key: string]: boolean };
      d: "x" | "y"; e: Inner; f: { p?: string; q: 1 }; g: { kind: "a"; n: 1 } | { kind: "b"; n: 2 }; h: pulumi.ID;
    }
    export interface Inner { deep: string[] }
    ${resource("Thing", "Args")}`;
  const next = `import { Input } from "@pulumi/pulumi";
    type Letter = "y" | "x";
    interface Base { deep: Array<string> }
    export interface Inner extends Base {}
    export type Args = {
      h: string; g: { kind: "b"; n: 2 } | { kind: "a"; n: 1 }; f: Partial<{ p: string }> & { q: 1 }; e: Inner;
      d: Letter; c: Record<string, true | false>; b: Input<ReadonlyArray<Input<number>>>; a?: Input<string | undefined>;
    };
    ${resource("Hidden", "Args").replace("export ", "")}
    export { Hidden as Thing };`;
  expect(await compare(old, next)).toMatchObject({ status: 0, bump: "none", changes: [] });
});

test("paths lead through lists, maps, odd keys and the variants of a union", async () => {
  const sdk = (type) =>
    resource(
      "Thing",
      `{ l: ${type}[][]; m: Record<string, { "a-b": ${type} }>; u: { t: "a"; v: 1 } | { t: "b"; v: ${type} } }`,
    );
  const { lines } = await compare(sdk("string"), sdk("number"));
  expect(lines.filter((line) => line.includes("input"))).toEqual([
    "! changed input Thing.l[][]",
    '! changed input Thing.m[*]["a-b"]',
    "! changed input Thing.u.v",
  ]);
});

test("an input that no longer takes an Output breaks, and a framework's type is not taken for any", async () => {
  const { changes } = await compare(
    resource("Thing", "{ a: pulumi.Input<string>; b: string | pulumi.asset.Asset; c: Buffer }"),
    resource("Thing", "{ a: string; b: string | pulumi.asset.Archive; c: URL }"),
  );
  expect(changes.filter(({ subject }) => subject === "input")).toMatchObject([
    { path: "Thing.a", breaking: true, detail: "loses Output" },
    { path: "Thing.b", breaking: true, detail: "Asset | string -> Archive | string" },
    { path: "Thing.c", breaking: true, detail: "Buffer -> URL" },
  ]);
});

test("functions, constants, statics and renamed types", async () => {
  const { lines } = await compare(
    `export declare function getDisk(args?: { id?: string }, opts?: pulumi.InvokeOptions): Promise<{ size: number }>;
     export declare function getGone(args: GoneArgs): Promise<string>;
     export interface GoneArgs { id: string }
     export declare const Tier: { readonly Hot: "Hot"; readonly Cold: "Cold" };
     export interface Spec { a: 1 }
     export declare class Disk { static get(id: string): Disk; constructor(name: string, args: Spec); }`,
    `export declare function getDisk(args: { id?: string }, opts?: pulumi.InvokeOptions): Promise<{ size?: number }>;
     export declare function getNew(): Promise<string>;
     export declare const Tier: { readonly Hot: "Hot" };
     export interface DiskSpec { a: 1 }
     export declare class Disk { constructor(name: string, args: DiskSpec); }`,
  );
  expect(lines).toEqual([
    "! changed input getDisk",
    "! changed output getDisk.size",
    "! removed function getGone",
    "! removed output Tier.Cold",
    "! removed type Spec",
    "! removed value Disk.get",
    "added function getNew",
  ]);
});

describe("shared and recursive types", () => {
  test("a change in a shared type is one change, with each of its paths", async () => {
    const sdk = (type) =>
      `interface Port { n: ${type} } ${resource("A", "{ one: Port; two: Port[] }")} ${resource("B", "{ three: Port }")}`;
    const { changes } = await compare(sdk("string"), sdk("number"));
    expect(changes.filter(({ subject }) => subject === "input")).toMatchObject([
      { path: "A.one.n", alsoAt: ["A.two[].n", "B.three.n"], affects: ["A", "B"], morePaths: false },
    ]);
  });

  test("a type that stops being shared is compared at each place", async () => {
    const port = "interface Port { n: string } interface Other { n: number }";
    const { lines } = await compare(
      port + resource("A", "{ one: Port; two: Port }"),
      port + resource("A", "{ one: Port; two: Other }"),
    );
    expect(lines).toEqual(["! changed input A.two.n", "! changed output A.value.two.n"]);
  });

  test("recursion ends, and hides nothing from a resource that enters the loop elsewhere", async () => {
    const sdk = (type) => `interface Even { odd?: Odd; n: ${type} } interface Odd { even?: Even }
      type Json = ${type} | Json[] | { [key: string]: Json };
      ${resource("A", "{ e: Even }")} ${resource("B", "{ o: Odd; j: Json }")}`;
    const { lines } = await compare(sdk("string"), sdk("number"));
    expect(lines.filter((line) => line.includes("input"))).toEqual([
      "! changed input A.e.n",
      "! changed input B.j",
      "! changed input B.o.even.n",
    ]);
  });

  test("2^40 paths give a short report that says there are more", async () => {
    const levels = Array.from({ length: 40 }, (_, n) => `interface L${n} { a: L${n + 1}; b: L${n + 1} }\n`);
    const sdk = (type) => `${levels.join("")} interface L40 { n: ${type} } ${resource("A", "L0")}`;
    const { changes } = await compare(sdk("string"), sdk("number"));
    expect(changes.map(({ alsoAt, morePaths }) => [alsoAt.length, morePaths])).toEqual([
      [11, true],
      [11, true],
    ]);
  });

  test("a generic type that expands for ever is refused", async () => {
    const sdk = `interface Deep<T> { next: Deep<T[]> } ${resource("A", "Deep<string>")}`;
    await expect(compare(sdk, sdk)).rejects.toThrow("limit-exceeded");
  });
});
