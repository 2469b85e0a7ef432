import fc from "fast-check";
import { expect, test } from "vitest";
import { resourceToken } from "../../generator/runtime/rest/pulumi/tokens";
import { crud, modelOf, object, string, THING } from "./support";

const pathsOf = (collections) =>
  Object.assign(
    {},
    ...collections.map((collection) =>
      crud(collection, {
        item: `${collection}/{ownId}`,
        returns: object({ ...THING.properties, own_id: string }),
      }),
    ),
  );

/** From each resource's create path to its token. */
const tokensOf = (collections, options) =>
  new Map(
    Object.values(modelOf(pathsOf(collections), options).resources).map(({ create, name }) => [
      create.path,
      resourceToken("acme", name),
    ]),
  );

test.for([
  ["/api/v2/dns-zones/{zone}/records", "DnsZoneRecord"],
  ["/policies", "Policy"],
  ["/addresses", "Address"],
  ["/statuses", "Status"],
  ["/databases", "Database"],
  ["/skus", "Sku"],
  ["/people", "Person"],
  ["/dns", "Dns"],
  ["/loadBalancerIPs", "LoadBalancerIp"],
  ["/1-clicks", "Resource1Click"],
  ["/{account_slug}/members", "AccountMember"],
  ["/groups/{group}/providers/Acme.Sql/servers", "Server"],
])("%s makes %s", ([collection, name]) => {
  expect(Object.keys(modelOf(pathsOf([collection])).resources)).toEqual([name]);
});

test("a new version of a path leaves the old one its name", () => {
  expect([...tokensOf(["/v2/things", "/v1/things"])]).toEqual([
    ["/v1/things", "acme:index/thing:Thing"],
    ["/v2/things", "acme:index/thingV2:ThingV2"],
  ]);
});

test("a name that two paths want goes to neither, with a warning, unless the overrides give it", () => {
  const paths = pathsOf(["/user/keys", "/users/{login}/keys"]);
  const contested = modelOf(paths);
  expect(Object.keys(contested.resources)).toEqual(["UserKeyByLogin", "UserKeyResource"]);
  expect(contested.warnings.map(({ code }) => code)).toEqual(["resource-renamed", "resource-renamed"]);
  expect(
    modelOf(paths, { overrides: { resources: { UserKey: "/user/keys" } } }).resources.UserKey.create.path,
  ).toBe("/user/keys");
});

test("adding paths never gives a token to another resource, and renames only on a clash", () => {
  const segment = fc.constantFrom("user", "users/{u}", "teams/{t}", "team", "admin");
  const collection = fc
    .tuple(
      fc.uniqueArray(segment, { maxLength: 2 }),
      fc.constantFrom("keys", "team_keys", "hooks", "providers"),
    )
    .map(([parents, last]) => `/${[...parents, last].join("/")}`);
  fc.assert(
    fc.property(fc.uniqueArray(collection, { minLength: 2, maxLength: 8 }), ([added, ...existing]) => {
      const [before, after] = [tokensOf(existing), tokensOf([added, ...existing])];
      const alone = (path) => tokensOf([path]).get(path);
      for (const [path, token] of before) {
        expect([...after].filter(([other, same]) => same === token && other !== path)).toEqual([]);
        if (alone(path) !== alone(added)) expect(after.get(path)).toBe(token);
      }
    }),
    { seed: 7, numRuns: 80 },
  );
});

test("--only changes no name, and keeps just the types that are reached", () => {
  const body = object({ ...THING.properties, spec: object({ size: string }) });
  const paths = { ...crud("/user/keys", { body }), ...crud("/users/{login}/keys", { body }) };
  const { resources, functions, types, fieldsOf } = modelOf(paths, { only: ["UserKeyBy*"] });
  expect([Object.keys(resources), functions]).toEqual([["UserKeyByLogin"], {}]);
  expect(types.map(({ name }) => name).toSorted()).toEqual(["UserKeyByLogin", "UserKeyByLoginSpec"]);
  expect(Object.keys(fieldsOf(resources.UserKeyByLogin.fields.spec.type.id))).toEqual(["size"]);
  expect(Object.keys(modelOf(paths, { exclude: ["/users/*"] }).resources)).toEqual(["UserKeyResource"]);
  expect(() => modelOf(paths, { only: ["UserKeyByLogn"] })).toThrow('Did you mean "UserKeyByLogin"');
});
