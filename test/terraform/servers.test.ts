// Generated providers on real servers, from their unedited documents and the overrides that serve Pulumi too.
import { describe, expect } from "vitest";
import { startGitea } from "../provider/support/gitea";
import { startMeilisearch } from "../servers/support/meilisearch";
import { MEILISEARCH_KINDS } from "../servers/support/meilisearch-kinds";
import { startPowerDns, withoutPowerDns } from "../servers/support/powerdns";
import { POWERDNS_KINDS } from "../servers/support/powerdns-kinds";
import { overridesOf } from "../servers/support/scenario";
import { startVault } from "../servers/support/vault";
import { VAULT_KINDS } from "../servers/support/vault-kinds";
import { withoutEngines } from "../support/downloads";
import { withoutShared } from "../support/paths";
import { GITEA_KINDS } from "./support/gitea-kinds";
import { LINODE_KINDS, LINODE_OVERRIDES, startStandIn } from "./support/linode";
import { scenario } from "./support/scenario";
import { ENGINES } from "./support/workspace";

const real = (name, start, kinds) => ({ name, start, kinds, overrides: overridesOf(name) });

describe.skipIf(withoutEngines(...ENGINES, "vault")).each(ENGINES)("Vault with %s", (program) => {
  const policies = async (api) => (await api("GET", "/sys/policies/acl?list=true")).data.keys;
  scenario(program, {
    ...real("vault", startVault, VAULT_KINDS),
    lookUp: {
      data: () => 'data "vault_sys_policies_acl_by_name" "it" { name = "readers" }',
      gives: VAULT_KINDS.policy.updated,
    },
    replacement: {
      kind: "policy",
      inputs: { name: "viewers" },
      check: async (api) =>
        expect((await policies(api)).filter((name) => name.endsWith("ers"))).toEqual(["viewers"]),
      checkGone: async (api) => expect(await policies(api)).not.toContain("viewers"),
    },
  });
});

describe.skipIf(withoutEngines(...ENGINES, "gitea")).each(ENGINES)("Gitea with %s", (program) => {
  scenario(program, {
    ...real("gitea", startGitea, GITEA_KINDS),
    lookUp: {
      data: () => 'data "gitea_repo_labels" "it" {\nowner = "acme"\nrepo = "site"\n}',
      gives: { items: [{ name: "bug" }] },
    },
    replacement: {
      kind: "hook",
      inputs: { type: "gogs" },
      check: async (api, { after }) =>
        expect(await api("GET", "/repos/acme/site/hooks")).toMatchObject([
          { id: Number(after.hook), type: "gogs" },
        ]),
    },
  });
});

describe.skipIf(withoutShared || withoutEngines(...ENGINES)).each(ENGINES)(
  "the Linode stand-in with %s (needs ../shared)",
  (program) => {
    scenario(program, {
      name: "linode",
      start: startStandIn,
      overrides: LINODE_OVERRIDES,
      kinds: LINODE_KINDS,
      lookUp: {
        data: () =>
          'data "linode_domains" "it" {\nfilters = [{ name = "domain", values = ["example"], match_by = "substring" }]\n}',
        gives: { domains: [{ domain: "example.org" }] },
      },
      replacement: {
        kind: "cluster",
        inputs: { region: "us-sea" },
        others: ["pool"],
        async check(api, { after }) {
          expect((await api("GET", "/lke/clusters")).data).toMatchObject([
            { id: Number(after.cluster), region: "us-sea" },
          ]);
          expect((await api("GET", `/lke/clusters/${after.cluster}/pools`)).data).toHaveLength(2);
        },
      },
    });
  },
);

describe.skipIf(withoutShared || withoutEngines("tofu", "meilisearch"))(
  "Meilisearch (needs ../shared)",
  () => {
    scenario("tofu", {
      ...real("meilisearch", startMeilisearch, MEILISEARCH_KINDS),
      prepare: (api) => api("POST", "/indexes", { uid: "songs" }),
      lookUp: {
        data: () => 'data "meilisearch_index" "it" { index_uid = "books" }',
        gives: { primary_key: "code" },
      },
      replacement: {
        kind: "key",
        inputs: { indexes: ["songs"] },
        check: async (api, { after }) =>
          expect(await MEILISEARCH_KINDS.key.read(api)).toMatchObject({ uid: after.key, indexes: ["songs"] }),
      },
    });
  },
);

describe.skipIf(withoutShared || withoutEngines("tofu") || withoutPowerDns())(
  "PowerDNS (needs ../shared)",
  () => {
    scenario("tofu", {
      ...real("powerdns", startPowerDns, POWERDNS_KINDS),
      lookUp: {
        data: () => 'data "powerdns_server_zones" "it" { server_id = "localhost" }',
        gives: { items: [{ name: "example.test." }] },
      },
      replacement: {
        kind: "tsigKey",
        inputs: { algorithm: "hmac-sha512" },
        check: async (api) =>
          expect(await POWERDNS_KINDS.tsigKey.read(api)).toMatchObject({ algorithm: "hmac-sha512" }),
      },
    });
  },
);
