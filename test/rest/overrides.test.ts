import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import schema from "../../schemas/overrides.schema.json";
import { root } from "../support/paths";
import { boolean, crud, integer, listOf, modelOf, object, operation, query, string } from "./support";

const volume = object({
  id: { ...integer, readOnly: true },
  label: string,
  size: integer,
  region: string,
  status: { ...string, readOnly: true },
  rules: object({ inbound: listOf(string) }),
  mounts: listOf(object({ path: string, ready: boolean })),
});
const paths = {
  ...crud("/volumes", { item: "/volumes/{volumeId}", body: volume }),
  "/volumes/{volumeId}/resize": { post: operation({ body: object({ size: integer }) }) },
  "/volumes/{volumeId}/keys": {
    get: operation({ returns: object({ data: listOf(object({ pem: string })) }) }),
  },
};
paths["/volumes"].get = operation({
  returns: object({ hits: listOf(volume), more: string }),
  parameters: [query("from")],
});

const withOverrides = (overrides) => modelOf(paths, { overrides });
const withDisk = (entry, rest) =>
  withOverrides({ resources: { Disk: { path: "/volumes", ...entry } }, ...rest });
const disk = (entry) => withDisk(entry).resources.Disk;

test("an entry takes the place of what is inferred at its path", () => {
  const { resources, name } = withOverrides({
    "x-shared": [1],
    name: "store",
    resources: { Disk: "/volumes" },
  });
  expect([name, Object.keys(resources)]).toEqual(["store", ["Disk"]]);
});

test("fields are renamed, retyped, added, dropped and lifted, at any depth", () => {
  const { resources, fieldsOf } = withDisk({
    fields: {
      label: { name: "title", input: "required" },
      region: { drop: true },
      tier: { add: true, schema: string, default: "basic" },
      "mounts.path": { schema: integer, secret: true },
      "rules.inbound": { lift: true, set: true },
      rules: { drop: true },
    },
  });
  const { fields, create } = resources.Disk;
  expect(Object.keys(fields)).toEqual(["inbound", "mounts", "size", "status", "tier", "title"]);
  expect(fields.title).toMatchObject({ wireName: "label", input: "required" });
  expect(fields.tier).toMatchObject({ input: "optional", fallback: { value: "basic" } });
  expect(fields.inbound).toMatchObject({ readAt: ["rules", "inbound"], type: { unordered: true } });
  expect(fieldsOf(fields.mounts.type.items.id).path).toMatchObject({
    type: { kind: "integer" },
    secret: true,
  });
  expect(create.body.map(({ at }) => at.join(".")).toSorted()).toEqual([
    "label",
    "mounts",
    "rules.inbound",
    "size",
    "tier",
  ]);
});

test("a field leaves the update for an action, a replacement or a refusal", () => {
  const { updates, replaceOn } = disk({
    replaceOn: ["region"],
    createOnly: ["rules"],
    actions: [
      {
        on: ["size"],
        request: "POST /volumes/{id}/resize",
        body: { sizes: ["$size"], price: "$$5" },
        wait: [
          { field: "size", ready: ["$size"] },
          { field: "mounts.ready", ready: [true] },
        ],
      },
    ],
  });
  expect(replaceOn).toEqual(["region"]);
  expect(updates.map(({ fields }) => fields)).toEqual([["label", "mounts"], ["size"]]);
  expect(updates[1]).toMatchObject({
    action: true,
    call: {
      parameters: [{ name: "id", from: { id: 0 } }],
      body: [{ from: { list: [{ field: ["size"] }] } }, { from: { value: "$5" } }],
    },
    waits: [
      { until: [{ is: { field: ["size"] } }] },
      { until: [{ at: ["mounts", "*", "ready"], oneOf: [true] }] },
    ],
  });
});

test("a further read adds an output, typed from the document", () => {
  const { fields, extraReads } = disk({
    reads: [{ request: "GET /volumes/{id}/keys", fields: { key_pems: "data.pem" } }],
  });
  expect(fields.keyPems).toMatchObject({ input: "none", type: { kind: "array", items: { kind: "string" } } });
  expect(extraReads[0].fields).toEqual([{ name: "keyPems", at: ["data", "*", "pem"] }]);
});

test("functions have the corrections of the resource that they read", () => {
  const paging = { kind: "cursor", parameter: "from", nextAt: "more" };
  const { functions, fieldsOf } = withDisk(
    { fields: { label: { name: "title", secret: true } } },
    {
      functions: {
        getDisks: { path: "/volumes", into: "disks", paging, filters: true },
        findDisk: { path: "/volumes", paging, findBy: ["label"] },
      },
    },
  );
  expect(functions.getVolume.result.title.secret).toBe(true);
  expect(fieldsOf(functions.getDisks.result.disks.type.items.id).title.secret).toBe(true);
  expect(Object.keys(functions.getDisks.args)).toEqual(["filters", "order", "orderBy"]);
  expect(functions.findDisk).toMatchObject({
    findBy: ["title"],
    paging: { nextAt: ["more"] },
    args: { title: { input: "optional" } },
  });
});

test("a list that the document describes as one item is a list with listAt, and an error without", () => {
  const entry = { path: "/volumes/{id}", into: "all" };
  const { functions, fieldsOf } = withOverrides({ functions: { getAll: { ...entry, listAt: "data" } } });
  expect(functions.getAll.call.unwrap).toEqual(["data"]);
  expect(Object.keys(fieldsOf(functions.getAll.result.all.type.items.id))).toContain("label");
  expect(() => withOverrides({ functions: { getAll: entry } })).toThrow("are for a list");
});

test("a new schema, or `clear: keep`, voids the document's default", () => {
  const body = object({ id: volume.properties.id, tier: { ...string, default: "basic" } });
  const defaultUnder = (tier) =>
    modelOf(crud("/volumes", { body }), {
      overrides: { resources: { Disk: { path: "/volumes", fields: { tier } } } },
    }).resources.Disk.fields.tier.defaultValue;
  const rules = [{}, { schema: string }, { schema: { ...string, default: "gold" } }, { clear: "keep" }];
  expect(rules.map(defaultUnder)).toEqual(["basic", undefined, "gold", undefined]);
});

test("a setting fills its parameter everywhere, and the token goes where it is told", () => {
  const provider = {
    basePath: "/{version}",
    auth: { header: "X-Auth", prefix: "Key " },
    settings: { release: { parameter: "version", default: "v1" } },
  };
  const { resources, connection } = withOverrides({ provider });
  expect(resources.Volume.create).toMatchObject({
    path: "/{version}/volumes",
    parameters: [{ from: { setting: "release" } }],
  });
  expect(connection.credentials).toEqual([
    { in: "header", name: "X-Auth", setting: "token", prefix: "Key " },
  ]);
});

test("what the overrides leave out is listed, with no warning", () => {
  const { functions, reasons, warnings } = withOverrides({
    exclude: ["/volumes/{id}/resize"],
    defaults: { infer: ["resources"] },
  });
  expect([functions, warnings]).toEqual([{}, []]);
  expect(reasons).toMatchObject({
    "POST /volumes/{volumeId}/resize": "The overrides exclude it.",
    "GET /volumes": "The overrides do not list it.",
  });
});

describe("a typo is an error that suggests the name", () => {
  test.for([
    [{ replaceon: ["size"] }, "/resources/Disk", "replaceOn"],
    [{ path: "/volums" }, "/path", "POST /volumes"],
    [{ fields: { lable: { secret: true } } }, "/fields/lable", "label"],
    [{ fields: { "mounts.pth": { schema: string } } }, "/fields/mounts.pth", "mounts.path"],
    [{ fields: { size: { readAt: "statu" } } }, "/readAt", "status"],
    [{ fields: { size: { defaultFrom: "rules.inbond" } } }, "/defaultFrom", "rules.inbound"],
    [{ fields: { mounts: { enabledBy: "redy" } } }, "/enabledBy", "ready"],
    [{ replaceOn: ["regon"] }, "/replaceOn/0", "region"],
    [{ read: { request: "GET /volumes/{id}", unwrap: "ruls" } }, "/read/unwrap", "rules"],
    [{ id: "lable" }, "/id", "label"],
    [{ wait: { field: "stats", ready: ["on"] } }, "/wait/field", "status"],
    [
      { actions: [{ on: ["size"], request: "POST /volumes/{id}/resize", body: ["sise"] }] },
      "/actions/0/body",
      "size",
    ],
    [
      { reads: [{ request: "GET /volumes/{id}/keys", fields: { pems: "dta" } }] },
      "/reads/0/fields/pems",
      "data",
    ],
  ])("%j", ([entry, at, suggestion]) => {
    expect(() => withDisk(entry)).toThrow(
      new RegExp(`overrides.yaml, at \\S*${at}: .*\\n  Did you mean .*"${suggestion}"`),
    );
  });

  test("also in a function, a setting and a scheme", () => {
    expect(() => withOverrides({ functions: { getIt: { path: "/volumes", like: "Volum" } } })).toThrow(
      '"Volume"',
    );
    expect(() => withOverrides({ provider: { settings: { form: {} } } })).toThrow('Did you mean "from"');
    expect(() => withOverrides({ provider: { auth: { scheme: "Header" } } })).toThrow(
      'no token scheme "Header"',
    );
  });
});

describe("one file serves several versions of a document", () => {
  const entry = (terms) => ({ replaceOn: ["tier"], fields: { tier: { secret: true, ...terms } } });

  test("what a version outside the range lacks is passed over", () => {
    for (const terms of [{ since: "2.1" }, { since: "10" }, { until: "1.9.9" }])
      expect(disk(entry(terms)).replaceOn).toEqual([]);
    expect(
      Object.keys(withOverrides({ resources: { Vpc: { path: "/vpcs", since: "3" } } }).resources),
    ).toEqual(["Volume"]);
  });

  test("within the range it is an error, and with `optional` a warning", () => {
    for (const terms of [{ since: "2.0.0" }, { until: "2" }])
      expect(() => disk(entry(terms))).toThrow('no field "tier"');
    expect(withDisk(entry({ optional: true })).warnings.map(({ code }) => code)).toContain(
      "override-unmatched",
    );
  });
});

test.for([
  [{ resources: { Provider: "/volumes" } }, "reserved"],
  [{ functions: { delete: "/volumes" } }, "reserved"],
  [{ resources: { Disk: { path: "/volumes", fields: { label: { name: "urn" } } } } }, "taken or reserved"],
  [{ resources: { Disk: { read: "none" } } }, "Nothing creates"],
  [{ provider: { basePath: "/{version}" } }, "No setting fills {version}"],
  [{ defaults: { stripFromDocs: ["("] } }, "Invalid regular expression"],
  [
    { functions: { getAll: { path: "/volumes", paging: { kind: "cursor", parameter: "from" } } } },
    "needs `nextAt`",
  ],
])("%j is refused", ([overrides, message]) => {
  expect(() => withOverrides(overrides)).toThrow(message);
});

test("the reference names every key of the JSON Schema", () => {
  const reference = readFileSync(join(root, "docs/overrides.md"), "utf8");
  const keysIn = (node) =>
    typeof node === "object"
      ? [...Object.keys(node.properties ?? {}), ...Object.values(node).flatMap(keysIn)]
      : [];
  expect(
    keysIn(schema).filter((key) => key !== "$schema" && !new RegExp(`\`${key}[\`:]`).test(reference)),
  ).toEqual([]);
});
