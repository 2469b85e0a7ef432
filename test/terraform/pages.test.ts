// What the generated pages and README say.
import { expect, test } from "vitest";
import { prose } from "../../generator/targets/terraform/prose";
import { crud, documentOf, integer, object, string } from "../rest/support";
import { readTree } from "../support/paths";
import { generatedProvider } from "./support/workspace";

const id = { ...string, readOnly: true };

/** The lines of the page of acme_thing that describe attributes, by name, and all the provider's files. */
async function pageOf(paths, overrides) {
  const files = readTree((await generatedProvider("acme", documentOf(paths), { overrides })).folder);
  const lines = files["docs/resources/thing.md"].matchAll(/^- `(\w+)` \(.*?\) ?(.*)$/gm);
  return { files, says: Object.fromEntries([...lines].map(([, name, text]) => [name, text])) };
}

test("a page says what leaving an input out and changing it lead to", async () => {
  const nullable = { ...string, nullable: true };
  const body = object(
    { id, name: string, value: nullable, note: nullable, zone: string, tier: string, seed: string },
    { required: ["value"] },
  );
  const { says } = await pageOf(
    crud("/things", { body, update: object({ name: string, value: nullable, note: nullable }) }),
    { resources: { Thing: { path: "/things", replaceOn: ["zone"], ignoreChangesOn: ["seed"] } } },
  );
  expect(says).toMatchObject({
    name: "",
    value: "The API requires it, so null is sent when it is left out.",
    note: "",
    zone: "A change replaces the resource.",
    tier: "Cannot be changed.",
    seed: "",
  });
});

test("a description ends before what is added to it", async () => {
  const body = object({
    id,
    size: { ...integer, description: "The size", default: 1 },
    extra: { type: "object", description: "Other data" },
    inner: object({ part: string }, { description: "The inside" }),
  });
  const { says, files } = await pageOf(crud("/things", { body }), {
    provider: { settings: { token: { description: "From the console" } } },
  });
  expect(says).toMatchObject({
    size: "The size. Default: `1`.",
    extra: "Other data. JSON text.",
    inner: expect.stringMatching(/^The inside\. \(see /),
  });
  expect(files["docs/index.md"]).toContain("From the console. Defaults to");
});

test.each([
  ["", ""],
  ["One line\nwrapped", "One line wrapped."],
  ["Is it on?\r\n\r\n(It may be.)\n\nOne of:\n\na", "Is it on? (It may be.) One of: a."],
  ["As `a.`\n\nNext", "As `a.`. Next."],
  ["Run ```a\n\nb``` <i>", "Run `a b` &lt;i>."],
])("%j is written as %j", (text, line) => expect(prose(text)).toBe(line));

test("an example of a mixed value has what its first kind requires", async () => {
  const timer = object(
    { kind: { ...string, enum: ["timer"] }, everySeconds: integer, note: string },
    { required: ["kind", "everySeconds"] },
  );
  const body = object({ id, trigger: { oneOf: [timer, string] } }, { required: ["trigger"] });
  const { files } = await pageOf(crud("/things", { body }));
  expect(files["docs/resources/thing.md"].replace(/\s+/g, " ")).toContain(
    'trigger = jsonencode({ "everySeconds" = 1 "kind" = "timer" })',
  );
});
