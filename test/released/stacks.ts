// The stacks that the release deployed. `program(acme, edits)` takes changed inputs by resource name.
// `history` is what was done to a stack before its state was recorded; by default, one `up`.
import { expect } from "vitest";

export const STACKS = {
  ids: {
    objects: { "/settings": { theme: "light", locale: "en" } },
    program(acme, edits) {
      const project = new acme.Project("project", { name: "site", note: "first", ...edits.project });
      const first = new acme.Task("first", { projectId: project.id, summary: "plan", ...edits.first });
      new acme.Task("second", { projectId: project.id, summary: "do", blockerId: first.id, ...edits.second });
      // One after another, as ids count the objects.
      const after = { dependsOn: project };
      new acme.Team("team", { name: "writers", note: "first", ...edits.team }, after);
      new acme.Bucket("bucket", { name: "logs", note: "first", quota: 2048, ...edits.bucket }, after);
      new acme.Settings("settings", { theme: "dark", ...edits.settings });
    },
  },

  secrets: {
    program(acme, edits) {
      const account = new acme.Account("account", {
        note: "first",
        password: "secret-write-only",
        apiKey: "secret-with-a-mask",
        recoveryCode: "secret-with-a-hint-42",
        ...edits.account,
      });
      const invite = new acme.Invite("invite", { note: "first", ...edits.invite }, { dependsOn: account });
      return { clientSecret: account.clientSecret, token: invite.token };
    },
  },

  spellings: {
    program(acme, edits) {
      const domain = new acme.Domain("domain", {
        host: "example.test",
        contact: "Admin@Example.test",
        ttl: 100,
        resolvers: ["c.test", "a.test", "b.test"],
        labels: { team: "web" },
        template: "starter",
        note: "first",
        ...edits.domain,
      });
      new acme.Bucket(
        "bucket",
        { name: "logs", note: "first", quota: 1000, ...edits.bucket },
        { dependsOn: domain },
      );
    },
  },

  adopted: {
    objects: {
      "/projects/7": { id: 7, name: "old", note: "first", created_at: "2020-01-01T00:00:00Z" },
      "/projects/7/tasks/8": { id: 8, title: "imported" },
    },
    program(acme, edits) {
      const project = new acme.Project("project", { name: "old", ...edits.project }, { import: "7" });
      // The release replaces a nested object whose `import` option stays, so its users took the option away.
      const options = edits.importing ? { import: "7,8" } : {};
      new acme.Task("task", { projectId: project.id, summary: "imported", ...edits.task }, options);
      new acme.Team("drifted", { name: "writers", note: "first", ...edits.drifted });
    },
    async history({ up, refresh, objects }) {
      await up({ importing: true });
      objects["/teams/writers"].note = "by hand";
      expect((await refresh()).changes).toEqual({ drifted: "update" });
    },
  },

  unfinished: {
    program(acme, edits) {
      const size = edits.earlier ? "small" : "large";
      const ignored = new acme.Machine("ignored", { name: "locked", size, ...edits.ignored });
      if (edits.earlier) return;
      const inputs = { name: "broken", size: "small", backups: true, ...edits.halfMade };
      new acme.Machine("halfMade", inputs, { dependsOn: ignored });
    },
    async history({ up, objects }) {
      await up({ earlier: true });
      objects["/machines/1"].locked = true;
      await expect(up()).rejects.toThrow(/did not become ready[^]*still reports the old value/);
    },
  },

  envelope: {
    program(acme, edits) {
      new acme.Policy("policy", { name: "readers", rules: "read", note: "first", ...edits.policy });
    },
  },
};
