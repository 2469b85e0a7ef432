import { expect, test } from "vitest";
import { crud, documentOf, integer, listOf, object, string } from "../rest/support";
import { scratch, writeTree } from "../support/paths";
import { specsmith } from "../support/run";

const secret = { ...string, format: "password" };
const body = object(
  {
    id: { ...string, readOnly: true },
    hostName: string,
    count: integer,
    logIn: object({ passPhrase: secret }),
    mixedValue: { anyOf: [object({ passPhrase: secret }), listOf(string)] },
  },
  { required: ["count"] },
);
const API = documentOf(crud("/big-things", { body, update: object({ hostName: string }) }));

async function inspected(args, files = {}) {
  const cwd = writeTree(scratch(), { "api.json": API, ...files });
  return JSON.parse((await specsmith(["inspect", "--json", ...args], { cwd })).stdout);
}
const values = (findings) => findings.map(({ value }) => value);

test.each(["terraform", "cdktf", "cdktn"])("inspect --target %s shows Terraform's names", async (target) => {
  const { provider, resources, functions } = await inspected(["api.json", "--target", target]);
  const { type, token, required, updatesInPlace, refusesChanges, secrets } = resources.BigThing;
  expect([type, token]).toEqual([{ value: "acme_big_thing" }, undefined]);
  expect([required, updatesInPlace, refusesChanges, secrets].map(values)).toEqual([
    ["count_value"],
    ["host_name"],
    ["count_value", "log_in", "mixed_value"],
    ["log_in.pass_phrase", "mixed_value.passPhrase"],
  ]);
  expect(functions.getBigThing.dataSource).toEqual({ value: "acme_big_thing" });
  expect(values(provider.settings)).toContain("ca_cert");
});

test("inspect takes the target and the source address from the config, and a flag wins", async () => {
  const entry = { name: "acme", inputs: ["api.json"], target: "terraform", providerSource: "a.b/c/cloud" };
  const files = { "specsmith.yaml": { packages: [entry] } };
  expect((await inspected([], files)).resources.BigThing.type.value).toBe("cloud_big_thing");
  expect((await inspected(["--target", "pulumi"], files)).resources.BigThing).toMatchObject({
    token: { value: "acme:index/bigThing:BigThing" },
    required: [{ value: "count" }],
  });
});
