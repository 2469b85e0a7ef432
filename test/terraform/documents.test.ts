import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { readTree, shared, withoutShared } from "../support/paths";
import { LINODE_OVERRIDES } from "./support/linode";
import { generatedProvider, schemaOf, workspace } from "./support/workspace";

const DOCUMENTS = [
  ["rest/digitalocean/DigitalOcean-public.v2.yaml"],
  ["rest/forgejo/swagger.v1.json"],
  ["rest/keycloak/openapi.json"],
  ["rest/netlify/swagger.yml"],
  ["rest/tailscale/tailscale-v2-openapi.yaml"],
  ["linode/linode-4.176.0.yaml"],
  ["linode/linode-4.189.0.yaml", LINODE_OVERRIDES],
  ["linode/linode-4.215.0-merged.json"],
  ["servers/meilisearch-1.5.yaml"],
  ["servers/powerdns-4.7.3.yaml"],
];

describe.skipIf(withoutShared || withoutEngines("tofu"))("documents in ../shared", () => {
  test.for(DOCUMENTS)(
    "%s gives a provider that loads, and examples that are valid",
    async ([document, overrides]) => {
      const provider = await generatedProvider(overrides ? "linode" : "acme", shared("specs", document), {
        overrides,
      });
      const tf = await workspace("tofu", provider, { url: "http://127.0.0.1:9" });
      const typesIn = (schema) =>
        [schema.resource_schemas, schema.data_source_schemas].flatMap((each) => Object.keys(each).toSorted());
      const loaded = JSON.parse((await tf.must("providers schema", "-json")).stdout).provider_schemas[
        provider.source
      ];
      expect(typesIn(loaded)).toEqual(typesIn(schemaOf(provider)));

      const pages = Object.values(readTree(`${provider.folder}/docs`));
      const examples = pages.flatMap(
        (page) => /^```terraform\n((?:resource|data) [^]*?)^```/m.exec(page)?.[1] ?? [],
      );
      expect(examples).toHaveLength(typesIn(loaded).length);
      tf.write(examples.join("\n"));
      await tf.must("validate");
      await tf.must("fmt", "-check", "-diff");
    },
  );
});
