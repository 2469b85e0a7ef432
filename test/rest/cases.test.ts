// What programs see of the REST cases. test/provider deploys the same cases.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { linkPackage, withoutEngines } from "../support/downloads";
import { exportMismatches } from "../support/package-checks";
import { root, scratch, writeTree } from "../support/paths";
import { secret, underMocks } from "../support/pulumi-mocks";
import { generate, specsmith } from "../support/run";
import { typecheck } from "../support/typecheck";
import { schemaFaults } from "./support";

const cases = readdirSync(join(root, "test/cases")).filter((name) => name.includes("-rest-"));
const inputOf = (number) =>
  join(
    root,
    "test/cases",
    cases.find((name) => name.startsWith(number)),
    "input.yaml",
  );
const said = {};
let folder;

beforeAll(async () => {
  folder = scratch();
  for (const number of cases.map((name) => name.slice(0, 2))) {
    const out = join(folder, `case${number}`);
    said[number] = (await generate([inputOf(number), "--name", `case${number}`, "--out", out])).stderr;
    linkPackage(folder, `case${number}`, out);
  }
});

const PROGRAM = `
import * as pulumi from "@pulumi/pulumi";
${cases.map((name) => `import * as c${name.slice(0, 2)} from "case${name.slice(0, 2)}";`).join("\n")}

const account = new c26.Account("account", { name: "a", password: "p" });
account.createdAt satisfies pulumi.Output<string>;
account.password satisfies pulumi.Output<string | undefined>;

const rule: c27.types.input.Rule = { negated: { group: { byName: { a_b: { anyOf: [{ fieldName: "x" }] } } } } };
const filter = new c27.Filter("filter", { rootRule: rule });
filter.rootRule satisfies pulumi.Output<c27.types.output.Rule>;

const zone = new c29.Zone("zone");
new c29.ZoneRecord("record", { zoneId: zone.id, aliasZoneId: zone.id });
c29.ZoneRecord.get("found", "1,9007199254740993", { value: "known" });

c30.getTeams().then(({ items }) => items?.[0].name satisfies string);
c30.getTeamOutput({ teamId: new c30.Team("team", { name: "t" }).id }).name satisfies pulumi.Output<string>;

new c32.Server("server", { label: "l", region: "r", bootKeys: ["k"] }).updatedAt satisfies pulumi.Output<string>;

const provider = new c33.Provider("keys", { apiKey: "k", url: "https://keys.test", headers: { "X-A": "b" } });
new c33.Key("key", { label: "l", signing: { passphrase: "s" } }, { provider });

new c34.Cluster("cluster", { name: "c" }).endpoint satisfies pulumi.Output<string | undefined>;

new c35.Bucket("bucket", { name: "b", versioned: true });
new c35.Settings("settings", { audit: true });

const set = new c36.BackendSet("set", { node: "n", count: 1, provider: "p", resetPassword: true, ip_v6: "::", ipV6: true, ttlSec: 5 });
set.urnValue satisfies pulumi.Output<string>;
new c36.Backendset("other", { weight: zone.id.apply(Number) });
new c36.ProviderResource("issuer", { issuer: "i" });
console.log(c36.BackendSet.isInstance(set), c36.Backendset.isInstance(set), c33.Provider.isInstance(provider));

export function mistakes() {
  // @ts-expect-error name is required
  new c26.Account("a", {});
  // @ts-expect-error createdAt is an output
  new c26.Account("a", { name: "a", createdAt: "now" });
  // @ts-expect-error recursion keeps its types
  new c27.Filter("f", { rootRule: { negated: { negated: { fieldName: 1 } } } });
  // @ts-expect-error the parent is required
  new c29.ZoneRecord("r", { value: "v" });
  // @ts-expect-error the envelope is not a field
  new c30.Team("t", { name: "t" }).requestId;
  // @ts-expect-error it is null until ready
  new c34.Cluster("c", { name: "c" }).endpoint satisfies pulumi.Output<string>;
  // @ts-expect-error the caller names it
  new c35.Bucket("b", {});
  // @ts-expect-error only an id may be text
  new c36.BackendSet("s", { count: "one" });
}
`;

test.for([7, 5])("a program compiles with TypeScript %i, and its mistakes do not", async (compiler) => {
  writeTree(folder, { "program.ts": PROGRAM });
  expect(await typecheck(folder, { compiler })).toEqual([]);
});

test("it registers what it was given, with secrets marked", async () => {
  writeTree(folder, { "program.ts": PROGRAM });
  const { resources, calls, printed, warnings } = await underMocks(join(folder, "program.ts"));
  const named = Object.fromEntries(resources.map((resource) => [resource.name, resource]));
  expect([printed, warnings]).toEqual(["true false true", []]);
  expect(named.account).toMatchObject({
    type: "case26:index/account:Account",
    inputs: { name: "a", password: secret("p") },
  });
  expect(named.record.inputs).toEqual({ zoneId: "zone-id", aliasZoneId: "zone-id" });
  expect(named.found).toMatchObject({ id: "1,9007199254740993", inputs: { value: "known" } });
  expect(named.keys).toMatchObject({
    type: "pulumi:providers:case33",
    inputs: { apiKey: secret("k"), headers: secret('{"X-A":"b"}') },
  });
  expect(named.key.secrets).toEqual(["recoveryCode", "token"]);
  expect(named.set.secrets).toEqual(["password"]);
  expect(named.issuer.type).toBe("case36:index/providerResource:ProviderResource");
  expect(new Set(resources.map(({ version }) => version))).toEqual(new Set(["9000.0.0-specsmith"]));
  expect(calls).toEqual([
    { token: "case30:index/getTeams:getTeams", inputs: {} },
    { token: "case30:index/getTeam:getTeam", inputs: { teamId: "team-id" } },
  ]);
});

test("a package loads by named import and by deep import, and its .js and .d.ts agree", async () => {
  writeTree(folder, {
    "imports.mjs": `
      import { Team, getTeams } from "case30";
      import { Team as Deep } from "case30/team";
      import { getTeamsOutput } from "case30/getTeams.js";
      console.log(Team === Deep, typeof getTeams, typeof getTeamsOutput);`,
  });
  expect((await underMocks(join(folder, "imports.mjs"))).printed).toBe("true function function");
  expect(await exportMismatches(join(folder, "case36"))).toEqual([]);
});

test("no two paths differ only by case, and the plugin can be run", () => {
  const files = readdirSync(join(folder, "case36")).map((name) => name.toLowerCase());
  expect(new Set(files).size).toBe(files.length);
  expect(statSync(join(folder, "case36/bin/pulumi-resource-case36")).mode & 0o111).not.toBe(0);
});

test("substitute names and skipped operations are reported, and nothing else is", () => {
  expect(said[35]).toContain("POST /buckets/{name}/flush");
  expect(said[36]).toMatch(/this resource is ProviderResource[^]*"urn" is called urnValue/);
  expect(Object.keys(said).filter((number) => said[number])).toEqual(["35", "36"]);
});

test.skipIf(withoutEngines("pulumi"))("each schema passes pulumi schema check", async () => {
  for (const number of Object.keys(said))
    expect(await schemaFaults(join(folder, `case${number}/schema.json`))).toBe("");
});

test("inspect shows what was inferred, and what was left out with the reason", async () => {
  const { stdout, stderr } = await specsmith(["inspect", inputOf("35")]);
  expect(stderr).toBe("");
  expect(stdout).toMatch(/Resource Bucket\n.*\n {2}create +PUT \/buckets\/\{name\} +\[guess: /);
  expect(stdout).toMatch(/Resource Settings[^]*delete +none, so a delete only forgets it/);
  expect(stdout).toMatch(/Left out\n {2}POST \/buckets\/\{name\}\/flush +It is an action/);

  const { resources } = JSON.parse((await specsmith(["inspect", inputOf("32"), "--json"])).stdout);
  const values = (label) => resources.Server[label].map(({ value }) => value);
  expect(values("updatesInPlace")).toEqual(["label", "note", "tags"]);
  expect(values("refusesChanges")).toEqual(["bootKeys", "region", "tier"]);
  const crd = await specsmith(["inspect", join(root, "test/cases/17-defaults/input.yaml")]);
  expect([crd.status, crd.stderr]).toEqual([2, expect.stringContaining("not a REST API document")]);
});
