import fc from "fast-check";
import { expect, test } from "vitest";
import { readTree } from "../support/paths";
import { typecheck } from "../support/typecheck";
import { crd, sdkOf, sentBy, writeProgram } from "./programs";
import { randomKinds } from "./random-schemas";

const seed = Number(process.env.SEED ?? 20270102);
const draws = fc.sample(randomKinds, { seed, numRuns: Number(process.env.RUNS ?? 4) });

test.for(draws.map((kinds, index) => ({ index, kinds })))(
  "random schemas $index: the package compiles, values arrive unchanged, and order does not matter",
  async ({ kinds }) => {
    const sdk = await sdkOf(kinds.map(crd));
    const manifests = kinds.flatMap((kind) => kind.manifests);
    const program = writeProgram(sdk, "program.ts", manifests);
    expect(await typecheck(sdk.folder)).toEqual([]);
    expect(JSON.parse(JSON.stringify(await sentBy(program)))).toEqual(manifests);
    expect(readTree((await sdkOf(kinds.toReversed().map(crd))).out)).toEqual(readTree(sdk.out));
  },
);
