import { specsmith } from "../support/run";

export const text = { type: "string" };
export const whole = { type: "integer" };
export const object = (properties, required) => ({ type: "object", properties, required });

/** A CRD of the group example.com, whose one version has this `spec`. */
export function crd(kind, spec, { scope = "Namespaced", status } = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: object({ spec, status }) };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.example.com` },
    spec: {
      group: "example.com",
      scope,
      names: { kind, plural },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  };
}

/** A REST API with one resource, which takes and returns `schema`. */
export function restApi(schema, title = "Notes") {
  const content = { "application/json": { schema } };
  const answer = { 200: { description: "The note.", content } };
  return {
    openapi: "3.0.3",
    info: { title, version: "1" },
    servers: [{ url: "https://api.example.com" }],
    paths: {
      "/notes": { post: { requestBody: { content }, responses: answer } },
      "/notes/{id}": {
        parameters: [{ name: "id", in: "path", required: true, schema: text }],
        get: { responses: answer },
        put: { requestBody: { content }, responses: answer },
        delete: { responses: { 204: { description: "Gone." } } },
      },
    },
  };
}

export const note = (properties) => object({ id: { ...text, readOnly: true }, ...properties });

export function providerSchema(attributes, block_types = {}) {
  const resource_schemas = { acme_disk: { version: 0, block: { attributes, block_types } } };
  return {
    format_version: "1.0",
    provider_schemas: { "registry.terraform.io/acme/acme": { provider: { block: {} }, resource_schemas } },
  };
}

/** Runs `specsmith diff`. `lines` has each change at each of its paths, with a `!` where it breaks. */
export async function diffOf(args, cwd) {
  const { status, stdout, stderr } = await specsmith(["diff", ...args, "--format", "json"], { cwd });
  if (status > 1) throw new Error(stderr);
  const report = JSON.parse(stdout);
  const lines = report.changes.flatMap(({ breaking, kind, subject, path, alsoAt }) =>
    [path, ...alsoAt].map((each) => `${breaking ? "! " : ""}${kind} ${subject} ${each}`),
  );
  return { status, ...report, lines: lines.toSorted() };
}
