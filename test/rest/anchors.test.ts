// A refusal prints an entry that begins with the resource's anchor. Pasting it must change nothing else.
import { expect, test } from "vitest";
import { Diagnostics } from "../../generator/model/diagnostics";
import { loadDocuments } from "../../generator/pipeline/documents";
import { readRest } from "../../generator/sources/rest/index";
import { apiDescription } from "../../generator/targets/rest/description";
import { shared, withoutShared } from "../support/paths";
import { crud, documentOf } from "./support";

function expectRoundTrip(documents) {
  const described = (value) =>
    apiDescription(
      readRest(documents, {
        diagnostics: new Diagnostics(),
        selection: {},
        overrides: { file: "overrides.yaml", value },
      }),
    );
  const text = (api) => JSON.stringify(api, (key, value) => (key === "anchor" ? undefined : value), 1);
  const inferred = described({});
  for (const half of [0, 1]) {
    const pasted = inferred.resources.filter((_, index) => index % 2 === half);
    const resources = Object.fromEntries(pasted.map(({ name, anchor }) => [name, anchor]));
    expect(text(described({ resources }))).toBe(text(inferred));
  }
}

test("an anchor renames no rival for a name", () => {
  const paths = { ...crud("/people"), ...crud("/persons") };
  expectRoundTrip([{ file: "api.json", origin: "api.json", value: documentOf(paths) }]);
});

test
  .skipIf(withoutShared)
  .for([
    "rest/digitalocean/DigitalOcean-public.v2.yaml",
    "rest/forgejo/swagger.v1.json",
    "rest/keycloak/openapi.json",
    "rest/netlify/swagger.yml",
    "rest/tailscale/tailscale-v2-openapi.yaml",
    "linode/linode-4.215.0-merged.json",
    "servers/meilisearch-1.5.yaml",
    "servers/powerdns-4.7.3.yaml",
  ])("the anchors of %s give the resources that were inferred", async (name) => {
  const { documents } = await loadDocuments({ inputs: [shared("specs", name)] }, new Diagnostics());
  expectRoundTrip(documents);
});
