// The life of a configuration on a real server, with the server itself asked after every step. The kinds are those
// that servers/support/scenario.ts describes, in Pulumi's names. A parent may also be `[kind, attribute]`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { snakeName } from "../../../generator/model/words";
import { generatedProvider, schemaOf, workspace } from "./workspace";

/** Inputs under Terraform's names. JSON is valid as an HCL expression. */
function converted(inputs, attributes) {
  const entries = Object.entries(inputs).flatMap(([key, value]) => {
    const { type, nested_type: nested } = attributes[snakeName(key)];
    const inner = (each) => converted(each, nested.attributes);
    if (value == null) return [];
    if (nested) return [[snakeName(key), Array.isArray(value) ? value.map(inner) : inner(value)]];
    return [[snakeName(key), type === "string" && typeof value === "object" ? JSON.stringify(value) : value]];
  });
  return Object.fromEntries(entries);
}

/**
 * Registers the steps as tests, each of which continues the one before. `replacement` has a `kind`, the `inputs` that
 * replace it, and a `check` of the server. `lookUp` has a `data` block, and what it `gives`.
 */
export function scenario(program, { name, start, prepare, overrides, kinds, replacement, lookUp }) {
  const names = Object.keys(kinds);
  const addressOf = (kind) => `${name}_${snakeName(kinds[kind].type)}.${kind}`;
  const each = (action) => Object.fromEntries(names.map((kind) => [addressOf(kind), action]));
  const secrets = new Set();
  let server, provider, tf;
  let [ids, printed] = [{}, ""];
  const identities = {};
  const newWorkspace = () =>
    workspace(program, provider, { url: server.url }, { [`${name.toUpperCase()}_TOKEN`]: server.token });

  function config(edited, more = {}) {
    const blocks = names.map((kind) => {
      const { inputs, edit, parent = {} } = kinds[kind];
      const [type] = addressOf(kind).split(".");
      const given = converted(
        { ...inputs, ...(edited && edit), ...more[kind] },
        schemaOf(provider).resource_schemas[type].block.attributes,
      );
      const references = Object.entries(parent).map(([input, to]) => {
        const [other, attribute = "id"] = [to].flat();
        return `${snakeName(input)} = ${addressOf(other)}.${attribute}`;
      });
      const lines = Object.entries(given).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
      return `resource "${type}" "${kind}" {\n${[...lines, ...references].join("\n")}\n}\n`;
    });
    return blocks.join("");
  }

  async function read(kind) {
    const live = await kinds[kind].read(server.api, ids[kind], ids);
    for (const secret of (live && kinds[kind].secrets?.(live)) ?? []) secrets.add(secret);
    return live;
  }

  async function apply(text, expected, stage) {
    const { changes, output } = await tf.applyPlan(text);
    expect(changes).toEqual(expected);
    printed += output;
    ids = Object.fromEntries(names.map((kind) => [kind, tf.state()[addressOf(kind)].id]));
    for (const kind of stage ? names : []) {
      const live = await read(kind);
      expect.soft(live, kind).toMatchObject(kinds[kind][stage]);
      const identity = await kinds[kind].identity?.(live, server.api);
      expect.soft(identity, `${kind} is the same object`).toEqual((identities[kind] ??= identity));
    }
    expect(await tf.plan()).toEqual({});
    expect([server.token, ...secrets].filter((secret) => printed.includes(secret))).toEqual([]);
  }

  beforeAll(async () => {
    server = await start();
    await prepare?.(server.api);
    provider = await generatedProvider(name, server.document, { overrides });
    tf = await newWorkspace();
  });
  afterAll(() => server?.stop());

  test("apply", () => apply(config(false), each("create"), "created"));

  test("update", () => apply(config(true), each("update"), "updated"));

  test("drift", async () => {
    for (const kind of names) {
      await kinds[kind].write(server.api, kinds[kind].drifted, ids[kind], ids);
      expect(await read(kind), kind).toMatchObject(kinds[kind].drifted);
    }
    await apply(config(true), each("update"), "updated");
  });

  test("import into a generated config, and a data source", async () => {
    const other = await newWorkspace();
    const imports = names.map((kind) => {
      const { importId = (id) => id } = kinds[kind];
      return `import {\nto = ${addressOf(kind)}\nid = "${importId(ids[kind], ids)}"\n}\n`;
    });
    other.write(imports.join(""));
    await other.must("plan", "-generate-config-out=generated.tf");
    const generated = readFileSync(join(other.cwd, "generated.tf"), "utf8");
    expect([...secrets].filter((secret) => generated.includes(secret))).toEqual([]);
    expect((await other.applyPlan()).changes).toEqual(each("import"));
    expect((await other.applyPlan(lookUp.data(ids))).changes).toEqual({});
    expect(Object.entries(other.state()).find(([address]) => address.startsWith("data."))[1]).toMatchObject(
      lookUp.gives,
    );
    for (const kind of names) expect(await read(kind), kind).toMatchObject(kinds[kind].updated);
  });

  test("replace", async () => {
    const [before, { kind, inputs, others = [] }] = [ids, replacement];
    await apply(
      config(true, { [kind]: inputs }),
      Object.fromEntries([kind, ...others].map((one) => [addressOf(one), "replace"])),
    );
    await replacement.check(server.api, { before, after: ids });
  });

  test("destroy", async () => {
    await tf.destroy();
    expect(tf.state()).toEqual({});
    // A child that is only reset cannot be read once its parent has gone.
    for (const kind of names.filter((one) => !(kinds[one].parent && kinds[one].destroyed)))
      expect.soft(await read(kind), kind).toEqual(kinds[kind].destroyed);
    await replacement.checkGone?.(server.api);
  });
}
