// What only the real engine can show: finding the plugin, parallel work, cancelling and foreign state.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { scratch, writeTree } from "../support/paths";
import { pulumiStack } from "../support/pulumi-engine";
import { apiServer, objectStore, reply } from "./support/api-server";
import { deployedCase } from "./support/generated";

const ACCOUNTS = "26-rest-allof-readonly";

describe.skipIf(withoutEngines("pulumi"))("on the real engine", () => {
  test("200 resources deploy in parallel through throttling, each once", async () => {
    const { acme, stack, server, objects } = await deployedCase(ACCOUNTS);
    for (let count = 0; count < 50; count++) server.once("POST", reply(429, {}));
    const names = Array.from({ length: 200 }, (_, index) => `account-${index}`);
    await stack.up(() => void names.map((name) => new acme.Account(name, { name })), { parallel: 200 });
    expect([...objects.values()].map(({ name }) => name).toSorted()).toEqual(names.toSorted());
    await stack.destroy();
    expect(objects.size).toBe(0);
  });

  test("a cancel during a wait leaves the id in the state", async () => {
    const { acme, stack, server } = await deployedCase("34-rest-async-create", {
      store: { created: (made) => ({ ...made, status: "provisioning" }) },
    });
    const interrupt = new AbortController();
    server.once("GET", (_, handle) => [handle(), interrupt.abort()][0]);
    await expect(
      stack.up(() => void new acme.Cluster("cluster", { name: "a" }), { signal: interrupt.signal }),
    ).rejects.toThrow();
    expect((await stack.resources()).cluster).toMatchObject({
      id: "1",
      initErrors: [expect.stringContaining("Cancelled")],
    });
  });

  test("an explicit provider takes its own settings, and a new token replaces nothing", async () => {
    const { acme, stack, server } = await deployedCase(ACCOUNTS);
    const own = await apiServer(objectStore().handle);
    const program = (token) => () => {
      const provider = new acme.Provider("own", {
        url: own.url,
        token,
        headers: { "X-Tenant": "tenant-blue" },
      });
      new acme.Account("account", { name: "a" }, { provider });
    };
    const { output } = await stack.up(program("first-token"));
    expect(own.requests[0].headers).toMatchObject({
      authorization: "Bearer first-token",
      "x-tenant": "tenant-blue",
    });
    expect(output + stack.stateText()).not.toMatch(/first-token|tenant-blue/);
    expect((await stack.up(program("second-token"))).changes).toEqual({});
    await stack.destroy();
    expect(own.writes().at(-1)).toMatchObject({
      method: "DELETE",
      headers: { authorization: "Bearer second-token" },
    });
    expect(server.requests).toEqual([]);
  });

  test("an installed plugin of the same name never serves the SDK", async () => {
    const { acme } = await deployedCase(ACCOUNTS);
    const stack = await pulumiStack({ plugins: {} });
    const official = join(scratch(), "pulumi-resource-acme");
    writeFileSync(official, "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    await stack.cli("plugin", "install", "resource", "acme", "5.1.1", "--file", official);
    await expect(stack.preview(() => void new acme.Account("account", { name: "a" }))).rejects.toThrow(
      "no resource plugin 'pulumi-resource-acme' found",
    );
  });

  test("state from another plugin is refused untouched, and can be moved over by import", async () => {
    const { acme, stack, server } = await deployedCase(ACCOUNTS);
    const program = (options) => () => void new acme.Account("account", { name: "a" }, options);
    await stack.up(program());
    const exported = JSON.parse(await stack.cli("stack", "export"));
    const account = exported.deployment.resources.at(-1);
    Object.assign(account, {
      inputs: { __defaults: [], name: "a" },
      outputs: { __meta: "{}", id: "1", name: "a" },
    });
    await stack.cli(
      "stack",
      "import",
      "--file",
      join(writeTree(scratch(), { "state.json": exported }), "state.json"),
    );

    const sent = server.requests.length;
    for (const operation of [() => stack.up(program()), stack.refresh, stack.destroy]) {
      await expect(operation()).rejects.toThrow("written by another provider");
    }
    expect(server.requests).toHaveLength(sent);
    expect((await stack.resources()).account.outputs).toEqual(account.outputs);

    await stack.cli("state", "delete", "--yes", account.urn);
    expect((await stack.up(program({ import: "1" }))).changes).toEqual({ account: "import" });
  });
});
