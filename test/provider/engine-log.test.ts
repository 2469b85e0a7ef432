import { join } from "node:path";
import { expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { scratch, writeTree } from "../support/paths";
import { pulumiStack } from "../support/pulumi-engine";
import { apiServer, objectStore } from "./support/api-server";
import { generatedPackage } from "./support/generated";

const content = { "application/json": { schema: { $ref: "#/components/schemas/Note" } } };
const responses = { 200: { description: "The note.", content } };
/** Notes cannot be deleted, which the provider warns of when one leaves the program. */
const DOCUMENT = {
  openapi: "3.0.3",
  info: { title: "Notes", version: "1" },
  paths: {
    "/notes": { post: { requestBody: { content }, responses } },
    "/notes/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
      get: { responses },
      patch: { requestBody: { content }, responses },
    },
  },
  components: {
    schemas: {
      Note: {
        type: "object",
        properties: { id: { type: "string", readOnly: true }, text: { type: "string" } },
      },
    },
  },
};

test.skipIf(withoutEngines("pulumi"))(
  "a warning is a diagnostic of its resource, whatever the proxy",
  async () => {
    const input = join(writeTree(scratch(), { "api.json": DOCUMENT }), "api.json");
    const { folder, sdk } = await generatedPackage("acme", input);
    const [server, proxy] = [await apiServer(objectStore().handle), await apiServer(objectStore().handle)];
    const stack = await pulumiStack({
      plugins: { acme: folder },
      config: { "acme:url": server.url },
      env: { grpc_proxy: proxy.url, no_grpc_proxy: "unrelated.invalid" },
    });
    await stack.up(() => void new sdk.Note("note", { text: "a" }));
    const diagnostics = [];
    await stack.up(() => {}, { onEvent: ({ diagnosticEvent }) => diagnostics.push(diagnosticEvent) });
    expect(diagnostics).toContainEqual(
      expect.objectContaining({ severity: "warning", urn: expect.stringMatching(/:Note::note$/) }),
    );
  },
);
