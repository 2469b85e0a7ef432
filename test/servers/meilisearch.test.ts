// A real Meilisearch, from its published document.
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { withoutShared } from "../support/paths";
import { startMeilisearch } from "./support/meilisearch";
import { MEILISEARCH_KINDS } from "./support/meilisearch-kinds";
import { inferred, overridesOf, pasteUntilRight, scenario, testOverridesAreShort } from "./support/scenario";

const meilisearch = {
  name: "meilisearch",
  start: startMeilisearch,
  prepare: (api) => api("POST", "/indexes", { uid: "songs" }),
};
const skipped = withoutShared || withoutEngines("pulumi", "meilisearch");

function testFailedTask(context) {
  test("a task that fails shows its error, and the change stays in the preview", async () => {
    const { api } = context.server;
    const stack = await context.newStack({ index: MEILISEARCH_KINDS.index });
    await stack.up();
    await api("POST", "/indexes/books/documents", [{ isbn: 1, code: 2 }]);
    expect((await stack.up({ edited: true })).index.error).toContain("already has a primary key");
    expect((await api("GET", "/indexes/books")).primaryKey).toBe("isbn");
    expect(await stack.preview({ edited: true })).toEqual({ index: { op: "update" } });
  });
}

testOverridesAreShort("meilisearch");

describe.skipIf(skipped)("Meilisearch with overrides (needs ../shared)", () => {
  const context = scenario({
    ...meilisearch,
    overrides: overridesOf("meilisearch"),
    kinds: MEILISEARCH_KINDS,
  });

  test("the server sends no analytics", () => {
    expect(context.server.log()).toMatch(/Anonymous telemetry:\s+"Disabled"/);
  });

  testFailedTask(context);
});

describe.skipIf(skipped)("Meilisearch with no overrides (needs ../shared)", () => {
  const kinds = inferred(MEILISEARCH_KINDS);
  // The document does not say that the server sorts `filterableAttributes`.
  const sorted = { settings: /set: true/ };
  const fails = { up: sorted, update: sorted, repair: sorted, import: { settings: /do not match/ } };
  const context = scenario({ ...meilisearch, kinds, fails });

  testFailedTask(context);

  test("the override that a refusal prints makes the settings right", async () => {
    const generated = await context.newPackage();
    const { inputs, created } = kinds.settings;
    const settings = { type: kinds.settings.type, inputs: { ...inputs, indexUid: "songs" } };
    const stack = await context.newStack({ settings }, generated);
    expect(await pasteUntilRight(generated, () => stack.up())).toContain("set: true");
    expect(await context.server.api("GET", "/indexes/songs/settings")).toMatchObject(created);
    expect(await stack.preview()).toEqual({ settings: { op: "same" } });
  });
});
