// Files as charts render them and people save them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "js-yaml";
import { describe, expect, test } from "vitest";
import { readManifests } from "../../generator/convert/manifests";
import { parseText } from "../../generator/load/parse";
import { loadSchemas } from "../../generator/load/schemas";
import { Diagnostics, formatDiagnostic } from "../../generator/model/diagnostics";
import { readTree, root, scratch, writeTree } from "../support/paths";
import { specsmith } from "../support/run";
import { crd, note, object, restApi, text } from "../tools/fixtures";

const saved = (name) => readFileSync(join(root, "test/cli/saved", name), "utf8");
const [widget, gadget] = ["Widget", "Gadget"].map((kind) => crd(kind, object({ size: text })));
const withSpec = (properties) =>
  dump(crd("Widget", "SPEC")).replace("SPEC", `{ type: object, ${properties} }`);

async function read(reader, content, name) {
  const diagnostics = new Diagnostics();
  const path = join(writeTree(scratch(), { [name]: content }), name);
  const values = (await reader(path, diagnostics)).map(({ value }) => value);
  return { values, warnings: diagnostics.warnings.map(formatDiagnostic) };
}
const schemas = (content, name = "in.yaml") =>
  read((path, diagnostics) => loadSchemas([path], { mirrors: [], diagnostics }), content, name);
const manifests = (content, name = "in.yaml") =>
  read((path, diagnostics) => readManifests([path], diagnostics), content, name);
const fieldsOf = ({ values: [{ spec }] }) => spec.versions[0].schema.openAPIV3Schema.properties;

test("brackets and quotes may go on at their key's indentation", async () => {
  expect(fieldsOf(await schemas(saved("crd-close.yaml"))).speed.enum).toEqual(["fast", "slow"]);
  expect(fieldsOf(await schemas(saved("crd-quote.yaml"))).speed.description).toBe("How fast it goes.");
  const { values, warnings } = await manifests(saved("close.yaml"));
  expect([values[0].template.spec.containers[0].args, warnings]).toEqual([["-c", "x"], []]);
});

describe("a repeated key", () => {
  test("in a CRD, the last wins, with a warning", async () => {
    const cwd = writeTree(scratch(), { "in.yaml": saved("crd-dup.yaml") });
    const { status, stderr } = await specsmith(["generate", "in.yaml", "--out", "out"], { cwd });
    expect(stderr).toMatch(
      /warning\[duplicate-key\]: in.yaml, at line 19: .*"description" is also at line 18/,
    );
    expect(status).toBe(0);
    const code = Object.values(readTree(join(cwd, "out"))).join();
    expect([/\* two\b/.test(code), /\* one\b/.test(code)]).toEqual([true, false]);
  });

  test("in a manifest too, and the warning holds no value", async () => {
    const { values, warnings } = await manifests(saved("dup.yaml"));
    expect(values[0].metadata.labels).toEqual({ app: "two", tier: "web" });
    expect(warnings).toEqual([expect.stringMatching(/at line 8: The key "app" is also at line 6/)]);
    expect(warnings[0]).not.toMatch(/"one"|\btwo\b/);
  });

  test("in the second of two JSON values, its line counts from the top", async () => {
    const second = JSON.stringify(gadget).replace('"scope"', '"scope": "Cluster",\n"sc\\u006fpe"');
    const { values, warnings } = await schemas(`${JSON.stringify(widget)}\n${second}`, "in.json");
    expect(values.map(({ spec }) => spec.scope)).toEqual(["Namespaced", "Namespaced"]);
    expect(warnings).toEqual([expect.stringMatching(/at line 3: The key "scope" is also at line 2/)]);
  });

  test("in an OpenAPI document, it is an error unless the values are equal", async () => {
    await expect(schemas(saved("dup.json"), "in.json")).rejects.toThrow(
      /in.json, at line 71: The key "\/things" is also at line 13/,
    );
    expect(parseText('{ "a": [1], "a": [1] }', "in.json")).toEqual({ values: [{ a: [1] }], warnings: [] });
  });

  test("a key that overrides a merge is not one", async () => {
    const result = await schemas(
      withSpec("properties: { a: &a { type: string }, b: { <<: *a, type: number } }"),
    );
    expect([fieldsOf(result).spec.properties.b, result.warnings]).toEqual([{ type: "number" }, []]);
  });
});

describe.for(Object.entries({ generate: schemas, convert: manifests }))(
  "%s names the cause",
  ([, reader]) => {
    const [first, second] = [dump(widget), dump(gadget)];
    const item = (each) => each.replace(/^(?=.)/gm, "  ");
    const api = dump(restApi(note()));
    test.for([
      ["a warning above", saved("warning-above.yaml"), /tool-message.*at line 1: [^]*standard error/],
      ["a log line above", `W0102 15:04:05.1 1 warnings.go:70] old\n${first}`, /tool-message.*at line 1:/],
      [
        "a warning above JSON",
        `Warning: old\n${JSON.stringify(widget, null, 2)}`,
        /tool-message.*at line 1:/,
      ],
      ["an error below JSON", `${JSON.stringify(widget)}\nError from server`, /tool-message.*at line 2:/],
      ["a prompt above", `$ kubectl get crd -o yaml\n${first}`, /tool-message.*at line 1:/],
      ["two files joined", saved("joined.yaml"), /joined-documents.*at line 32: .*no ---/],
      ["two files joined, each with a byte order mark", `\uFEFF${first}\uFEFF${second}`, /joined-documents/],
      ["two files joined with no line break", first.trimEnd() + second, /at line \d+[^]*Two files.*joined/],
      ["a marker joined to the line above", `${first.trimEnd()}---\n${second}`, /joined-documents/],
      [
        "list items with no dash between",
        `kind: List\nitems:\n-\n${item(first + second)}`,
        /joined-documents/,
      ],
      ["two OpenAPI documents joined", api + api, /joined-documents/],
      ["an unclosed quote", `a: 1\nb: "text\nc: 1\nd: 1\n`, /double quoted scalar that opens at line 2/],
      ["a null key", `${first}null: 1`, /at line \d+: .*a key is null/],
    ])("%s", async ([, content, pattern]) => {
      await expect(reader(content)).rejects.toThrow(pattern);
    });

    test("a message that is sound YAML, and a tag, get a warning", async () => {
      const { values, warnings } = await reader(`Warning: old\n---\n${first}note: !important\n`);
      expect(values).toMatchObject([{ kind: "CustomResourceDefinition", note: "" }]);
      expect(warnings.join("\n")).toMatch(/tool-message.*at line 1:[^]*yaml-tag.*at line \d+:/);
    });
  },
);

test("a fault in a later JSON value is placed from the top", async () => {
  await expect(schemas(`${JSON.stringify(widget)}\n{ "a": 1, }`, "in.json")).rejects.toThrow(
    /at line 2, column 11: It is not valid JSON/,
  );
});

describe("bare words", () => {
  const properties = "required: [x, y], properties: { x: { default: 010 }, y: { enum: [no] }, 'on': {} }";

  test("in a CRD they are what the cluster will have, and a respelt key is reported", async () => {
    const result = await schemas(withSpec(properties));
    expect(fieldsOf(result).spec).toEqual({
      type: "object",
      required: ["x", "true"],
      properties: { x: { default: 8 }, true: { enum: [false] }, on: {} },
    });
    expect(result.warnings).toEqual([
      expect.stringMatching(/key-respelt.*widgets.example.com#\/spec\/.*\/properties\/y: .* as "true"/),
    ]);
  });

  test("a string's enum and default stay text, with a warning, and only there", async () => {
    const fields = "a: { type: string, enum: &words [on, auto], default: on }, __proto__: { enum: *words }";
    const result = await schemas(withSpec(`properties: { ${fields} }`));
    expect(Object.entries(fieldsOf(result).spec.properties)).toEqual([
      ["a", { type: "string", enum: ["on", "auto"], default: "on" }],
      ["__proto__", { enum: [true, "auto"] }],
    ]);
    expect(result.warnings.join()).toMatch(/bare-word.*a\/enum: Unquoted on:[^]*bare-word.*a\/default/);
  });

  test("in an OpenAPI document they are text, even in a file with a CRD", async () => {
    const api = dump(restApi("NOTE")).replaceAll("NOTE", `{ ${properties} }`);
    for (const content of [api, `${dump(widget)}---\n${api}`]) {
      const { values, warnings } = await schemas(content);
      expect(values.at(-1).paths["/notes"].post.requestBody.content["application/json"].schema).toEqual({
        required: ["x", "y"],
        properties: { x: { default: 10 }, y: { enum: ["no"] }, on: {} },
      });
      expect(warnings).toEqual([]);
    }
  });

  test("YAML 1.2 has only the core schema's numbers", () => {
    const [list] = parseText(
      "- [0o17, 0x1F, 017, 1e3, -.inf]\n- [0b1, -0x1, 1_0, 1:30, 2020-01-01]",
      "in.yaml",
    ).values;
    expect(list).toEqual([
      [15, 31, 17, 1000, -Infinity],
      ["0b1", "-0x1", "1_0", "1:30", "2020-01-01"],
    ]);
  });
});

test.for(["yaml-1.2", "kubectl"])("merges count towards the limit on aliases, as %s", (readAs) => {
  const keys = Array.from({ length: 2000 }, (_, index) => `k${index}: v`).join(", ");
  const content = `a: &a { ${keys} }\nb: { ${`<<: [${"*a, ".repeat(100)}], `.repeat(11)} }`;
  expect(() => parseText(content, "in.yaml", readAs)).toThrow(/aliases expand to more than/);
});
