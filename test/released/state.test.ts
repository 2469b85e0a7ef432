// Stacks that 0.1.0 deployed, carried on by today's provider. record.ts made the recordings.
import { beforeAll, describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { regeneratedPackage } from "../support/regenerated";
import { DOCUMENT, OVERRIDES, restore } from "./recording";
import { STACKS } from "./stacks";

const SECOND = { note: "second" };

/**
 * For each stack: the `edits` of its update, and what they change in the server's objects, in which all else
 * must stay. `mend` ends the trouble that the stack was left in, and `kept` is what a destroy leaves.
 */
const UPDATES = {
  ids: {
    edits: {
      project: SECOND,
      first: { summary: "plan again" },
      second: { summary: "do again" },
      team: SECOND,
      bucket: SECOND,
      settings: { locale: "fr" },
    },
    changed: {
      "/projects/42": SECOND,
      "/projects/42/tasks/9007199254741001": { title: "plan again" },
      "/projects/42/tasks/9007199254741005": { title: "do again" },
      "/teams/writers": SECOND,
      "/buckets/logs": SECOND,
      "/settings": { locale: "fr" },
    },
    kept: ["/settings"],
  },
  secrets: {
    edits: { account: { ...SECOND, password: "secret-changed-later" }, invite: SECOND },
    changed: {
      "/accounts/acc-1": { ...SECOND, password: "secret-changed-later" },
      "/invites/secret-that-is-the-id": SECOND,
    },
    outputs: { clientSecret: "secret-shown-only-once", token: "secret-that-is-the-id" },
  },
  spellings: {
    edits: { domain: SECOND, bucket: SECOND },
    changed: { "/domains/1": SECOND, "/buckets/logs": SECOND },
  },
  adopted: {
    edits: { project: { name: "new" }, task: { summary: "ours" } },
    changed: {
      "/projects/7": { name: "new" },
      "/projects/7/tasks/8": { title: "ours" },
      "/teams/writers": { note: "first" },
    },
  },
  unfinished: {
    mend(objects) {
      delete objects["/machines/1"].locked;
      objects["/machines/2"].status = "running";
    },
    edits: {},
    changed: { "/machines/1": { size: "large" }, "/machines/2": { backups: true } },
  },
};

describe.skipIf(withoutEngines("pulumi"))("state that 0.1.0 wrote", () => {
  let acme;
  const generated = () => regeneratedPackage("acme", DOCUMENT, OVERRIDES);
  beforeAll(async () => (acme = await generated()));

  async function restored(name, from = acme) {
    const recording = await restore(name, from.folder);
    return {
      ...recording,
      program:
        (edits = {}) =>
        () =>
          STACKS[name].program(from.sdk, edits),
    };
  }

  describe.for(Object.keys(UPDATES))("%s", (name) => {
    const { edits, changed, mend, outputs = {}, kept = [] } = UPDATES[name];

    async function update({ stack, program, objects, releasePreview }) {
      mend?.(objects);
      const expected = structuredClone(objects);
      for (const [path, fields] of Object.entries(changed)) Object.assign(expected[path], fields);
      const result = await stack.up(program(edits));
      const updated = Object.keys(edits).map((resource) => [resource, "update"]);
      expect(result.changes).toEqual({ ...releasePreview, ...Object.fromEntries(updated) });
      expect(result.outputs).toEqual(outputs);
      expect(objects).toEqual(expected);
      // The engine keeps the id that the release gave it, and so that one secret.
      expect(result.output + stack.stateText()).not.toMatch(/secret-(write|with|shown|changed)/);
      expect((await stack.preview(program(edits), { refresh: true })).changes).toEqual({});
    }

    async function destroy({ stack, objects }) {
      await stack.destroy();
      expect(Object.keys(objects)).toEqual(kept);
    }

    test("previews as the release did, also after a refresh, then updates and destroys", async () => {
      const recording = await restored(name);
      const { stack, program, server, releasePreview } = recording;
      expect((await stack.preview(program())).changes).toEqual(releasePreview);
      // A refresh may report only what was still to be done.
      expect(releasePreview).toMatchObject((await stack.refresh()).changes);
      expect((await stack.preview(program())).changes).toEqual(releasePreview);
      expect(server.writes()).toEqual([]);
      await update(recording);
      await destroy(recording);
    });

    // A refresh rewrites the state in today's form, so these two see what the test above cannot.
    test("updates with no refresh first", async () => update(await restored(name)));
    test("destroys with no refresh first", async () => destroy(await restored(name)));
  });

  test("a change that the server still ignores now fails, and stays in the preview", async () => {
    const { stack, program, objects } = await restored("unfinished");
    const { errors } = await stack.up(program()).catch((error) => error);
    expect(errors.ignored).toContain("size");
    expect(objects["/machines/1"].size).toBe("small");
    expect((await stack.preview(program())).changes.ignored).toBe("update");
  });

  test("a nested resource that the release imported stays when its import option comes back", async () => {
    const { stack, program, objects } = await restored("adopted");
    expect((await stack.up(program({ importing: true }))).changes).toEqual({ drifted: "update" });
    expect(objects["/projects/7/tasks/8"]).toEqual({ id: 8, title: "imported" });
  });

  describe("envelope, whose reads the release could not see into", () => {
    const UNWRAP = /unwrap: "?data/;

    test("previews with no change, and destroys", async () => {
      const { stack, program, objects } = await restored("envelope");
      expect((await stack.preview(program())).changes).toEqual({});
      await stack.destroy();
      expect(objects).toEqual({});
    });

    test("a refresh names the override, with which drift is repaired", async () => {
      const own = await generated();
      const { stack, program, objects } = await restored("envelope", own);
      objects["/policies/readers"].rules = "write";
      const { errors } = await stack.refresh().catch((error) => error);
      expect(errors?.policy).toMatch(UNWRAP);

      await own.paste(errors.policy);
      expect((await stack.preview(program())).changes).toEqual({});
      expect((await stack.refresh()).changes).toEqual({ policy: "update" });
      await stack.up(program({ policy: SECOND }));
      expect(objects).toEqual({ "/policies/readers": { rules: "read", note: "second" } });
      await stack.destroy();
      expect(objects).toEqual({});
    });
  });
});
