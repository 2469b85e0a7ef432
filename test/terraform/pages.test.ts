// What the generated pages and README say.
import { expect, test } from "vitest";
import { prose } from "../../generator/targets/terraform/prose";
import { crud, documentOf, integer, listOf, object, ref, string } from "../rest/support";
import { readTree } from "../support/paths";
import { generatedProvider } from "./support/workspace";

const id = { ...string, readOnly: true };

/** The lines of the page of acme_thing that describe attributes, by name, and all the provider's files. */
async function pageOf(paths, overrides, rest) {
  const files = readTree((await generatedProvider("acme", documentOf(paths, rest), { overrides })).folder);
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

const needing = (properties, more) =>
  object({ ...properties, ...more }, { required: Object.keys(properties) });
const tagged = (kind) => ({ kind: { ...string, const: kind, default: kind }, note: string });
const [TIMER, HOOK] = [
  needing({ every: integer }, tagged("timer")),
  needing({ url: string }, tagged("hook")),
];
const schemas = {
  Timer: needing({ every: integer }, { kind: string }),
  Hook: needing({ url: string }, { kind: string }),
  Rule: { oneOf: [TIMER, needing({ rules: listOf(ref("Rule")) }, tagged("all"))] },
  Tree: { oneOf: [needing({ left: ref("Tree"), right: ref("Tree") }), HOOK] },
};
const told = (mapping) => ({
  oneOf: [ref("Timer"), ref("Hook")],
  discriminator: { propertyName: "kind", mapping },
});

async function exampleOf(trigger) {
  const paths = crud("/things", { body: needing({ trigger }, { id }) });
  const { files } = await pageOf(paths, undefined, { components: { schemas } });
  expect(Object.keys(files).filter((path) => files[path].includes("inExample"))).toEqual([]);
  return /trigger = (.*?) } ```/.exec(files["docs/resources/thing.md"].replace(/\s+/g, " "))[1];
}

test.for([
  ["constants", { anyOf: [TIMER, HOOK] }, '{ every = 1 kind = "timer" }'],
  ["a list", listOf({ oneOf: [HOOK, TIMER] }), '[{ kind = "hook" url = "example" }]'],
  ["a union within", { anyOf: [{ oneOf: [HOOK, TIMER] }, TIMER] }, '{ kind = "hook" url = "example" }'],
  [
    "shared fields",
    { ...needing({ at: integer }), oneOf: [TIMER, HOOK] },
    '{ at = 1 every = 1 kind = "timer" }',
  ],
  ["a mapping", told({ web: "Hook", clock: ref("Timer").$ref }), '{ every = 1 kind = "clock" }'],
  ["no mapping", told(), '{ every = 1 kind = "Timer" }'],
  ["JSON text", { anyOf: [ref("Rule"), string] }, 'jsonencode({ "every" = 1 "kind" = "timer" })'],
])("an example of alternative objects is of the first one: %s", async ([, trigger, example]) => {
  expect(await exampleOf(trigger)).toBe(example);
});

test("an example stays small where the first alternative contains its own union", async () => {
  expect((await exampleOf(ref("Tree"))).match(/left/g).length).toBeLessThan(40);
});
