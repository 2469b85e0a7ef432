// The life of a stack on a real server, with the server itself asked after every step.
//
// A kind describes one resource:
//   type             its class
//   inputs, edit     its inputs, and those that the update changes
//   parent           `{ input: kind }`, for an input that takes another resource's id
//   importId(id)     where that is more than the id
//   read(api, id)    what the server holds, or undefined
//   write(api, values, id)  changes it by hand
//   id, make(api)    for one whose create is refused: its id, and how to make it by hand
//   created, updated, drifted, destroyed   what `read` gives at each stage; the first three in part
//   identity(read)   something that only a replacement changes
//   secrets(read)    what must never be shown
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root } from "../../support/paths";
import { overrideIn, regeneratedPackage } from "../../support/regenerated";
import { deployment } from "./deployment";

export const overridesOf = (name) => join(root, "examples", name, "overrides.yaml");

export function testOverridesAreShort(name) {
  test("the overrides take at most 20 lines of 110 columns", () => {
    const lines = readFileSync(overridesOf(name), "utf8").trimEnd().split("\n");
    expect(lines.length).toBeLessThanOrEqual(20);
    expect(lines.filter((line) => line.length > 110)).toEqual([]);
  });
}

/** The kinds under the names that they have with no overrides. */
export const inferred = (kinds) =>
  Object.fromEntries(
    Object.entries(kinds).map(([name, kind]) => [name, { ...kind, type: kind.inferredType ?? kind.type }]),
  );

/**
 * Registers the steps as tests, each of which continues the one before. Every step must be right for every kind,
 * except that `fails[step][kind]` is what an error must match. Gives `{ server, newStack }` for further tests.
 */
export function scenario({ name, start, prepare, overrides, kinds, fails = {} }) {
  const names = Object.keys(kinds);
  const secrets = new Set();
  const context = {
    server: undefined,
    /** A stack of other kinds, which may have a package of its own. */
    newStack: (own = kinds, from = generated) =>
      deployment({ name, server: context.server, generated: from, kinds: own, secrets }),
    newPackage: () => regeneratedPackage(name, context.server.document, overrides),
  };
  let generated, stack;
  let ids = {};
  const identities = {};

  beforeAll(async () => {
    context.server = await start();
    await prepare?.(context.server.api);
    generated = await context.newPackage();
    stack = await context.newStack();
  });
  afterAll(() => context.server?.stop());

  async function read(kind) {
    const live = await kinds[kind].read(context.server.api, ids[kind]);
    for (const secret of (live && kinds[kind].secrets?.(live)) ?? []) secrets.add(secret);
    return live;
  }
  const write = (kind, stage) => kinds[kind].write(context.server.api, kinds[kind][stage], ids[kind]);

  /** A kind whose create was refused has nothing to refresh or destroy. */
  const held = () => names.filter((kind) => stack.ids()[kind]);

  /** Checks that just the expected kinds failed, and gives the others. */
  function succeeded(step, outcomes, op) {
    const expected = Object.keys(outcomes).map((kind) => {
      const error = fails[step]?.[kind];
      return [kind, error ? { error: expect.stringMatching(error) } : { op }];
    });
    expect.soft(outcomes).toEqual(Object.fromEntries(expected));
    return Object.keys(outcomes).filter((kind) => !outcomes[kind].error);
  }

  /** After a success the server has what was asked and the preview is empty. After a failure, it is not empty. */
  async function up(step, { op, stage, edited }) {
    const outcomes = await stack.up({ edited });
    ids = { ...ids, ...stack.ids() };
    const done = succeeded(step, outcomes, op);
    for (const kind of names) {
      const live = await read(kind);
      if (done.includes(kind)) expect.soft(live, kind).toMatchObject(kinds[kind][stage]);
      const identity = live && (await kinds[kind].identity?.(live, context.server.api));
      expect.soft(identity, `${kind} is the same object`).toEqual((identities[kind] ??= identity));
    }
    const preview = await stack.preview({ edited });
    expect
      .soft(
        names.filter((kind) => preview[kind].op === "same"),
        "unchanged in a preview",
      )
      .toEqual(done);
    stack.expectNoSecret();
  }

  test("up", () => up("up", { op: "create", stage: "created" }));

  test("update", () => up("update", { op: "update", stage: "updated", edited: true }));

  test("a refresh shows drift", async () => {
    for (const kind of names) {
      if (!ids[kind]) {
        await kinds[kind].make(context.server.api);
        ids[kind] = kinds[kind].id;
      }
      await write(kind, "drifted");
      expect(await read(kind), kind).toMatchObject(kinds[kind].drifted);
    }
    succeeded("refresh", await stack.refresh(held()), "update");
    stack.expectNoSecret();
  });

  let other;
  test("an import of what differs from the program is refused", async () => {
    other = await context.newStack();
    const outcomes = await other.up({ edited: true, ids });
    expect(names.filter((kind) => !outcomes[kind].error)).toEqual([]);
    for (const kind of names) expect(await read(kind), kind).toMatchObject(kinds[kind].drifted);
    other.expectNoSecret();
  });

  test("up repairs the drift", () => up("repair", { op: "update", stage: "updated", edited: true }));

  test("import into a new stack", async () => {
    for (const kind of Object.keys(fails.repair ?? {})) await write(kind, "updated");
    const done = succeeded("import", await other.up({ edited: true, ids }), "import");
    const preview = await other.preview({ edited: true, ids });
    expect(names.filter((kind) => preview[kind].op === "same")).toEqual(done);
    for (const kind of names) expect(await read(kind), kind).toMatchObject(kinds[kind].updated);
    other.expectNoSecret();
  });

  test("destroy", async () => {
    // Children go first, or their parent's delete would hide whether their own did anything.
    const children = held().filter((kind) => kinds[kind].parent);
    for (const group of [children, held().filter((kind) => !children.includes(kind))]) {
      if (group.length === 0) continue;
      const done = succeeded("destroy", await stack.destroy(group), "delete");
      for (const kind of done) expect.soft(await read(kind), kind).toEqual(kinds[kind].destroyed);
      expect(
        group.filter((kind) => !stack.ids()[kind]),
        "out of the state",
      ).toEqual(done);
    }
    stack.expectNoSecret();
  });

  return context;
}

/** Runs a step, and pastes the overrides that it is refused with, until it passes. Gives their text. */
export async function pasteUntilRight(generated, step) {
  const pasted = [];
  for (;;) {
    const errors = Object.values(await step()).flatMap(({ error }) => error ?? []);
    if (errors.length === 0) return pasted.join("\n");
    for (const error of errors) {
      expect(pasted, error).not.toContain(overrideIn(error));
      pasted.push(overrideIn(error));
    }
    await generated.paste(...errors);
  }
}
