// One stack's life against a real Gitea, from the document that it serves. Each test continues the one before.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { root } from "../support/paths";
import { pulumiStack } from "../support/pulumi-engine";
import { generatedPackage } from "./support/generated";
import { startGitea } from "./support/gitea";

const OVERRIDES = join(root, "examples/gitea/overrides.yaml");
const HOOK_SECRETS = { signing: "hook-signing-secret", header: "Bearer hook-header-secret" };
const each = (op) => ({ org: op, team: op, repo: op, label: op, hook: op });

test("the overrides for Gitea take at most 40 lines", () => {
  expect(readFileSync(OVERRIDES, "utf8").trimEnd().split("\n").length).toBeLessThanOrEqual(40);
});

describe.skipIf(withoutEngines("pulumi", "gitea"))("a real Gitea", () => {
  let server, gitea, newStack, stack, ids;
  const args = {
    org: { username: "acme", fullName: "Acme", description: "first", website: "https://example.test" },
    team: {
      name: "writers",
      description: "first",
      unitsMap: { "repo.code": "write", "repo.issues": "read" },
    },
    repo: { name: "site", description: "first", autoInit: true, license: "MIT", hasWiki: false },
    label: { name: "bug", color: "#ff0000", description: "first" },
    hook: {
      type: "gitea",
      active: false,
      events: ["release", "create", "delete"],
      branchFilter: "main",
      authorizationHeader: HOOK_SECRETS.header,
      config: { url: "http://127.0.0.1:9/hook", content_type: "json", secret: HOOK_SECRETS.signing },
    },
  };
  const program =
    (options = {}) =>
    () => {
      const org = new gitea.Organization("org", args.org, options.org);
      const team = new gitea.Team("team", { org: org.id, ...args.team }, options.team);
      const repo = new gitea.Repository("repo", { org: org.id, ...args.repo }, options.repo);
      const place = { owner: org.id, repo: repo.name };
      const label = new gitea.Label("label", { ...place, ...args.label }, options.label);
      const hook = new gitea.Webhook("hook", { ...place, ...args.hook }, options.hook);
      return { org: org.id, team: team.id, repo: repo.id, label: label.id, hook: hook.id };
    };
  const paths = () => ({
    org: "/orgs/acme",
    team: `/teams/${ids.team}`,
    repo: "/repos/acme/site",
    label: `/repos/acme/site/labels/${ids.label}`,
    hook: `/repos/acme/site/hooks/${ids.hook}`,
  });
  const live = (name) => server.api("GET", paths()[name]);

  async function up(changes, options) {
    const result = await stack.up(program(options));
    expect(result.changes).toEqual(changes);
    // The only warnings are about inputs that Gitea never shows, as the object is made.
    const warnings = result.output.match(/warning: .*/g) ?? [];
    const makes = Object.values(changes).some((op) => op !== "update");
    expect(
      warnings.filter((text) => !makes || !/Reads do not show (autoInit|license|config)/.test(text)),
    ).toEqual([]);
    for (const secret of [server.token, ...Object.values(HOOK_SECRETS)]) {
      expect(result.output + stack.stateText()).not.toContain(secret);
    }
    ids = result.outputs;
    const preview = await stack.preview(program(options), { refresh: true });
    expect(preview.changes, preview.output).toEqual({});
  }

  beforeAll(async () => {
    server = await startGitea();
    const { folder, sdk } = await generatedPackage("gitea", server.document, "--overrides", OVERRIDES);
    gitea = sdk;
    const settings = { config: { "gitea:url": server.url }, env: { GITEA_TOKEN: server.token } };
    newStack = () => pulumiStack({ plugins: { gitea: folder }, ...settings });
    stack = await newStack();
  });
  afterAll(() => server?.stop());

  test("creates everything, and then has nothing to do", async () => {
    expect((await stack.preview(program())).changes).toEqual(each("create"));
    await up(each("create"));
    expect(await live("repo")).toMatchObject({ empty: false, has_wiki: false });
    expect((await stack.refresh()).changes).toEqual({});
  });

  test("updates in place, clears a removed input and keeps all else", async () => {
    const { full_name, description, website } = await live("org");
    await server.api("PATCH", paths().org, { full_name, description, website, location: "by hand" });
    for (const name of ["org", "team", "repo"]) args[name].description = "second";
    delete args.label.description;
    args.hook.branchFilter = "release/*";
    await up(each("update"));
    expect(await live("org")).toMatchObject({
      description: "second",
      full_name: "Acme",
      location: "by hand",
      website: "https://example.test",
    });
    expect(await live("label")).toMatchObject({ description: "", color: "ff0000" });
    const hook = await live("hook");
    expect(hook).toMatchObject({ branch_filter: "release/*", authorization_header: HOOK_SECRETS.header });
    expect(hook.events.toSorted()).toEqual(["create", "delete", "release"]);
  });

  test("reports drift and repairs it, and makes a deleted object again", async () => {
    for (const name of ["org", "team", "repo"])
      await server.api("PATCH", paths()[name], { description: "by hand" });
    await server.api("PATCH", paths().hook, { events: ["push"] });
    await server.api("DELETE", paths().label);
    expect((await stack.refresh()).changes).toEqual({ ...each("update"), label: "delete" });
    await up({ ...each("update"), label: "create" });
    for (const name of ["org", "team", "repo"]) expect((await live(name)).description).toBe("second");
    expect((await live("hook")).events).toHaveLength(3);
  });

  test("lists every page", async () => {
    for (const name of "abcd")
      await server.api("POST", "/repos/acme/site/labels", { name, color: "#000000" });
    const { outputs } = await (
      await newStack()
    ).up(async () => ({
      names: (await gitea.getRepoLabels({ owner: "acme", repo: "site" })).items.map(({ name }) => name),
      fullName: gitea.getOrgOutput({ org: "acme" }).fullName,
    }));
    expect(outputs).toEqual({ names: ["a", "b", "bug", "c", "d"], fullName: "Acme" });
  });

  test("imports everything into a new stack with no diff", async () => {
    stack = await newStack();
    // An import compares with what the server shows, which has no "#".
    args.label.color = "ff0000";
    await up(each("import"), {
      org: { import: "acme" },
      team: { import: ids.team },
      repo: { import: "acme,site" },
      label: { import: `acme,site,${ids.label}` },
      hook: { import: `acme,site,${ids.hook}` },
    });
  });

  test("refuses a new licence, and replaces only where it is told to", async () => {
    const original = await live("repo");
    args.repo.license = "ISC";
    await expect(stack.preview(program())).rejects.toThrow('replaceOnChanges: ["license"]');
    await expect(stack.up(program())).rejects.toThrow("no update for license");
    expect((await live("repo")).id).toBe(original.id);

    args.hook.type = "gogs";
    const replacing = { repo: { replaceOnChanges: ["license"], deleteBeforeReplace: true } };
    await up({ repo: "replace", label: "replace", hook: "replace" }, replacing);
    expect((await live("repo")).id).not.toBe(original.id);
  });

  test("renames a repository without losing it", async () => {
    const original = await live("repo");
    args.repo.name = "web";
    const { changes, outputs } = await stack.up(program());
    const followed = expect.stringMatching(/^(update|replace)$/);
    expect(changes).toEqual({ repo: "update", label: followed, hook: followed });
    expect((await server.api("GET", "/repos/acme/web")).id).toBe(original.id);
    // Each child is there once, and is the one that the stack holds.
    expect(await server.api("GET", "/repos/acme/web/labels")).toMatchObject([{ id: Number(outputs.label) }]);
    expect(await server.api("GET", "/repos/acme/web/hooks")).toMatchObject([{ id: Number(outputs.hook) }]);
    expect((await stack.preview(program(), { refresh: true })).changes).toEqual({});
  });

  test("destroys everything", async () => {
    expect((await stack.destroy()).changes).toEqual(each("delete"));
    expect(await live("org")).toBe(404);
  });
});
