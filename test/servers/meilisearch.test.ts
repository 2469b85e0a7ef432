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

  test("a task that fails shows its error, and the change stays in the preview", async () => {
    const { api } = context.server;
    const stack = await context.newStack({ index: MEILISEARCH_KINDS.index });
    await stack.up();
    await api("POST", "/indexes/books/documents", [{ isbn: 1, code: 2 }]);
    expect((await stack.up({ edited: true })).index.error).toContain("already has a primary key");
    expect((await api("GET", "/indexes/books")).primaryKey).toBe("isbn");
    expect(await stack.preview({ edited: true })).toEqual({ index: { op: "update" } });
  });
});

describe.skipIf(skipped)("Meilisearch with no overrides (needs ../shared)", () => {
  const { settings, ...others } = inferred(MEILISEARCH_KINDS);
  // A list in another order than the server's fails only after the two minutes that a 202 with no known task gets.
  const sorted = (inputs) => ({ ...inputs, filterableAttributes: inputs.filterableAttributes.toSorted() });
  const kinds = {
    ...others,
    settings: { ...settings, inputs: sorted(settings.inputs), edit: sorted(settings.edit) },
  };
  const context = scenario({ ...meilisearch, kinds });

  test("a change to a key's actions is refused with the override that replaces the key", async () => {
    const generated = await context.newPackage();
    const key = { ...kinds.key, edit: { actions: ["documents.get"] } };
    const stack = await context.newStack({ key }, generated);
    await stack.up();
    expect(await pasteUntilRight(generated, () => stack.up({ edited: true }))).toContain("replaceOn");
    expect(await key.read(context.server.api)).toMatchObject(key.edit);
  });
});
