import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { root, scratch, writeTree } from "../support/paths";
import { specsmith } from "../support/run";
import { typecheck } from "../support/typecheck";
import { ACME, FRAMEWORKS, generatePackage, newStack, packageOf, resolved, resourcesOf } from "./packages";

const optional = { type: "string", optional: true };
const schemaOf = (resources, address = "registry.terraform.io/example/acme") => ({
  provider_schemas: { [address]: { resource_schemas: resources } },
});

describe.for(FRAMEWORKS)("awkward schemas under %s", (framework) => {
  let sdk;
  beforeAll(async () => {
    sdk = await generatePackage([ACME], { framework });
  });
  const newServer = (stack, config = {}) =>
    new (sdk.load().server.Server)(stack, "s", { name: "n", disk: { sizeGb: 1 }, ...config });

  test("nested attributes, labelled blocks and object types reach JSON whole", () => {
    const stack = newStack(sdk.framework);
    newServer(stack, {
      volumes: { myData: { size: 2, owner: { uid: 7 } } },
      mount: { logs: { path: "/l" } },
      routes: [{ cidr: "10/8" }],
      extra: [1, "two"],
      password: "p",
    });
    expect(resourcesOf(stack, "acme_server").s).toEqual({
      name: "n",
      disk: { size_gb: 1 },
      volumes: { myData: { size: 2, owner: { uid: 7 } } },
      mount: { logs: { path: "/l" } },
      routes: [{ cidr: "10/8", gateway: null }],
      extra: [1, "two"],
      password: "p",
    });
  });

  test("in HCL, nested attributes are expressions and the blocks of a map have labels", () => {
    const stack = newStack(sdk.framework);
    newServer(stack, { users: [{ login: 'a"b' }], grid: [["x"], []], mount: { logs: { path: "/l" } } });
    const hcl = stack.toHclTerraform().hcl.replace(/\s+/g, " ");
    expect(hcl).toContain('users = [ { "login" = "a\\"b" }, ]');
    expect(hcl).toContain('grid = [ [ "x", ], [], ]');
    expect(hcl).toContain('mount "logs" { path = "/l" }');
  });

  test("references reach through maps and sets of objects", () => {
    const stack = newStack(sdk.framework);
    const server = newServer(stack);
    const references = [
      server.volumes.get("my data").owner.uid,
      server.volumes.get('"quoted"').size,
      server.zones.get("eu").get(1).host,
      server.labels.lookup("a"),
    ];
    expect(resolved(sdk.framework, stack, references)).toEqual([
      '${acme_server.s.volumes["my data"].owner.uid}',
      '${acme_server.s.volumes["quoted"].size}',
      '${tolist(acme_server.s.zones["eu"]).1.host}',
      '${acme_server.s.labels["a"]}',
    ]);
  });

  test("every member is kept, and one that loses its usual name is reported", () => {
    const stack = newStack(sdk.framework);
    const config = {
      _2Fa: true,
      constructorAttribute: "c",
      fetchKey: true,
      ip4: "b",
      ip4Attribute: "a",
      nodeAttribute: "n",
    };
    const disk = new (sdk.load().serverDisk.ServerDiskA)(stack, "d", {
      ...config,
      token: "t",
      tokenInput: "i",
    });
    expect(disk.tokenTfInput).toBe("t");
    disk.resetTfToken();
    expect(resourcesOf(stack, "acme_server_disk").d).toEqual({
      "2fa": true,
      constructor: "c",
      get_key: true,
      ip4: "b",
      ip_4: "a",
      node: "n",
      token_input: "i",
    });
    for (const name of ["constructorAttribute", "fqnAttribute", "ip4Attribute"])
      expect(sdk.stderr).toContain(name);
  });

  test("a recursive block has one struct, which nests to any depth", () => {
    const stack = newStack(sdk.framework);
    const module = sdk.load("lib/function-resource");
    const anyOf = [{ field: "a", anyOf: [{ field: "b", anyOf: [{ field: "c", equalTo: "d" }] }] }];
    new module.FunctionResource(stack, "f", { allowList: [{ anyOf }] });
    expect(Object.keys(module).filter((name) => name.includes("AnyOfAnyOf"))).toEqual([]);
    expect(resourcesOf(stack, "acme_function").f.allow_list[0].any_of[0].any_of[0].any_of).toEqual([
      { field: "c", equals: "d" },
    ]);
  });

  test("no attribute can hide a member of the framework's classes", async () => {
    const files = [
      "terraform-element",
      "terraform-resource",
      "terraform-data-source",
      "terraform-provider",
      "complex-computed-list",
    ]
      .map((name) => `${framework}/lib/${name}.d.ts`)
      .concat("constructs/lib/construct.d.ts")
      .map((path) => readFileSync(join(root, "node_modules", path), "utf8"));
    const members = files
      .join("")
      .matchAll(/^ {4}(?:(?:private|protected|readonly|abstract|get|set) )*_?(\w+)[?(:;]/gm);
    const names = [...members].map(([, name]) =>
      name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
    );
    const attributes = Object.fromEntries(
      names.filter((name) => name !== "alias").map((name) => [name, optional]),
    );
    const block = { attributes, block_types: { nested: { nesting_mode: "single", block: { attributes } } } };
    const schema = {
      provider: { block },
      resource_schemas: { acme_a: { block } },
      data_source_schemas: { acme_a: { block } },
    };
    const { folder } = await packageOf({ provider_schemas: { acme: schema } }, [], { framework });
    expect(names).toContain("friendly_unique_id");
    expect(await typecheck(folder)).toEqual([]);
  });
});

test("CDK Terrain gets ephemeral resources and the provider's functions, and CDKTF is told of the loss", async () => {
  const { load, framework } = await generatePackage([ACME], { framework: "cdktn" });
  const stack = newStack(framework);
  const provider = new (load().provider.AcmeProvider)(stack, "acme");
  new (load().ephemeralAcmeSession.EphemeralAcmeSession)(stack, "e", {
    user: provider.functions.joinIds("-", [1, 2]),
  });
  expect(resourcesOf(stack, "acme_session", "ephemeral").e).toEqual({
    user: '${provider::acme::join_ids("-", 1, 2)}',
  });
  expect((await generatePackage([ACME])).stderr).toContain("ephemeral-omitted");
});

test("a block that repeats an ancestor but has more further down keeps a struct of its own", async () => {
  const nest = (attributes, block_types) => ({ nesting_mode: "list", block: { attributes, block_types } });
  const rule = (leaf, inner) => nest({}, { a: nest({}, { b: nest(leaf, {}), rule: inner }) });
  const { read } = await packageOf(
    schemaOf({
      acme_x: { block: { block_types: { rule: rule({}, rule({ only_here: optional }, nest({}, {}))) } } },
    }),
  );
  expect(read("shapes/x.d.ts")).toContain("onlyHere");
});

describe.for(FRAMEWORKS)("a map in a provider's configuration under %s", (name) => {
  const env = { type: ["map", "string"], optional: true };
  const block = {
    attributes: {
      env,
      any: { type: "dynamic", optional: true },
      pair: { type: ["object", { env: env.type, note: "string" }], optional: true },
      nested: { nested_type: { nesting_mode: "map", attributes: { env } }, optional: true },
    },
    block_types: { exec: { nesting_mode: "list", block: { attributes: { api_version: optional, env } } } },
  };
  const map = { AWS_PROFILE: "1", aws_profile: "2", "X-Team.Name": "3", camelCase: "4" };
  let sdk;
  beforeAll(async () => {
    sdk = await packageOf({ provider_schemas: { acme: { provider: { block } } } }, [], { framework: name });
  });
  function synthesised(config, change = () => {}) {
    const stack = newStack(sdk.framework);
    change(new (sdk.load().provider.AcmeProvider)(stack, "acme", config));
    return { json: stack.toTerraform().provider.acme, hcl: stack.toHclTerraform().hcl };
  }

  test.for(["as it is", "as a token"])("keeps its keys when it is passed %s", (how) => {
    const given = how === "as a token" ? sdk.framework.Token.asAny(map) : map;
    const { json, hcl } = synthesised({ env: given, exec: [{ apiVersion: "v1", env: given }], alias: "b" });
    expect(json).toEqual([{ env: map, exec: [{ api_version: "v1", env: map }], alias: "b" }]);
    const printed = 'env = { AWS_PROFILE = "1" aws_profile = "2" "X-Team.Name" = "3" camelCase = "4" }';
    expect(hcl.replace(/\s+/g, " ")).toContain(
      `provider "acme" { ${printed} alias = "b" exec { api_version = "v1" ${printed} } }`,
    );
  });

  test("keeps its keys within a dynamic value and a map of objects", () => {
    const config = { any: { outerKey: map }, nested: { OuterKey: { env: map } } };
    const { json, hcl } = synthesised(config);
    expect(json).toEqual([config]);
    expect(hcl.match(/[oO]uterKey|AWS_PROFILE/g)).toEqual([
      "outerKey",
      "AWS_PROFILE",
      "OuterKey",
      "AWS_PROFILE",
    ]);
  });

  test("keeps its keys within an object, beside the null of an attribute that is left out", () => {
    expect(synthesised({ pair: { env: map } }).json).toEqual([{ pair: { env: map, note: null } }]);
  });

  test("takes overrides, which leave the caller's map alone", () => {
    const given = { A_B: "1", C_D: "2" };
    const { json } = synthesised({ env: given }, (provider) => provider.addOverride("env.C_D", "3"));
    expect([json, given.C_D]).toEqual([[{ env: { A_B: "1", C_D: "3" } }], "2"]);
  });
});

test("--only keeps the provider, and the names that the whole schema would give", async () => {
  const { out, load } = await generatePackage([ACME, "--only", "acme_server_disk"]);
  expect(readdirSync(join(out, "lib")).filter((name) => !name.includes("."))).toEqual([
    "provider",
    "server-disk",
  ]);
  expect(load().serverDisk.ServerDiskA.tfResourceType).toBe("acme_server_disk");
});

describe("the provider's address and version", () => {
  async function requirement(address, ...args) {
    const { load, framework, stderr } = await packageOf(schemaOf({}, address), args);
    const stack = newStack(framework);
    new (load().provider.AcmeProvider)(stack, "acme");
    return {
      ...stack.toTerraform().terraform.required_providers.acme,
      warned: stderr.includes("will not pin"),
    };
  }

  test.for([
    ["registry.opentofu.org/example/acme", [], { source: "example/acme", warned: true }],
    [
      "registry.terraform.io/hashicorp/acme",
      ["--provider", "acme@1.0.0"],
      { source: "acme", version: "1.0.0", warned: false },
    ],
    [
      "tf.example.com/team/acme",
      ["--provider", "team/acme@2.0.0-rc1"],
      { source: "tf.example.com/team/acme", version: "2.0.0-rc1", warned: false },
    ],
  ])("%s with %j", async ([address, args, expected]) => {
    expect(await requirement(address, ...args)).toEqual(expected);
  });
});

test.for([
  [
    "two providers",
    { provider_schemas: { "a/one": {}, "a/two": {} } },
    [],
    /provider-choice.*a\/one, a\/two/,
  ],
  ["no provider", { provider_schemas: {} }, [], /terraform init/],
  [
    "another version",
    { ...schemaOf({}, "a/b"), provider_versions: { "a/b": "1.0.0" } },
    ["--provider", "a/b@2.0.0"],
    /version 1\.0\.0/,
  ],
  ["a version range", schemaOf({}), ["--provider", "acme@~>1"], /exact version/],
  [
    "an unknown type",
    schemaOf({ acme_a: { block: { attributes: { x: { type: "text" } } } } }),
    [],
    /acme_a\/block\/attributes\/x\/type: This is not/,
  ],
  ["a name that would be code", schemaOf({ "acme_${x}": {} }), [], /not a name that Terraform allows/],
])("%s is refused with a message", async ([, document, args, message]) => {
  const cwd = writeTree(scratch(), { "input.json": document });
  const { status, stderr } = await specsmith(["generate", "input.json", ...args, "--out", "sdk"], { cwd });
  expect([status, readdirSync(cwd)]).toEqual([2, ["input.json"]]);
  expect(stderr).toMatch(message);
});

test("a member that the published bindings leave untyped takes Terraform's spelling, and no struct names", async () => {
  const block = (inner) => ({ nesting_mode: "list", block: inner });
  const statement = block({ attributes: { search_string: optional } });
  const resources = {
    aws_wafv2_web_acl: { block: { block_types: { rule: block({ block_types: { statement } }) } } },
    aws_wafv2_web_acl_rule: { block: { block_types: { statement } } },
  };
  const sdk = await packageOf(schemaOf(resources, "registry.terraform.io/hashicorp/aws"));
  const stack = newStack(sdk.framework);
  const rule = [{ statement: { search_string: "x" } }];
  new (sdk.load().wafv2WebAcl.Wafv2WebAcl)(stack, "acl", { rule });
  expect(resourcesOf(stack, "aws_wafv2_web_acl").acl).toEqual({ rule });
  expect(sdk.load().wafv2WebAclRule).toHaveProperty("Wafv2WebAclRuleStatementOutputReference");
});
