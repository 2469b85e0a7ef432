import { asObject, asString, descend, type JsonObject, type SourceDocument } from "../../../load/document.js";
import { Diagnostics } from "../../../model/diagnostics.js";
import { parameterSchema, requestContent, responseAt, type Content } from "../document/content.js";
import { readOperations, type DeclaredParameter, type Operation } from "../document/operations.js";
import { WireSchemas } from "./schemas.js";

const PLACES = ["path", "query", "header", "cookie"];

function wireOperation(operation: Operation, schemas: WireSchemas): JsonObject {
  const { document, node, trail, route } = operation;
  const contentOf = (content: Content | undefined): JsonObject | undefined =>
    content && {
      [content.mediaType]: { schema: schemas.copy(document, content.schema.value, content.schema.trail) },
    };
  const undeclared = route.parameters
    .filter((name) => !operation.parameters.some((each) => each.in === "path" && each.name === name))
    .map((name): DeclaredParameter => ({ name, in: "path", required: true, node: {}, trail }));
  const parameters = [...operation.parameters, ...undeclared]
    .filter((each) => PLACES.includes(each.in))
    .map((each) => ({
      name: each.name,
      in: each.in,
      required: each.required,
      description: asString(each.node.description),
      schema: schemas.copy(document, parameterSchema(each), descend(each.trail, "schema")),
    }));
  const statuses = Object.keys(asObject(node.responses)).filter((status) =>
    /^(?:[1-5](?:\d\d|XX)|default)$/.test(status),
  );
  const body = contentOf(requestContent(operation));
  const required =
    asObject(node.requestBody).required === true ||
    operation.parameters.some((each) => each.required && !PLACES.includes(each.in));
  return {
    summary: asString(node.summary),
    description: asString(node.description),
    deprecated: node.deprecated === true || undefined,
    parameters,
    requestBody: body && { required, content: body },
    responses: Object.fromEntries(
      statuses.map((status) => [
        status,
        { description: "", content: contentOf(responseAt(operation, status)) },
      ]),
    ),
  };
}

/**
 * The documents as one self-contained OpenAPI 3.1 document, for openapi-typescript. That tool reads no Swagger 2,
 * and would follow references to other files by rules that are not ours.
 */
export function wireDocument(documents: readonly SourceDocument[]): JsonObject {
  const diagnostics = new Diagnostics();
  const schemas = new WireSchemas();
  const paths = new Map<string, JsonObject>();
  for (const operation of documents.flatMap((document) => readOperations(document, diagnostics).operations)) {
    const { method, route } = operation;
    paths.set(route.text, {
      [method.toLowerCase()]: wireOperation(operation, schemas),
      ...paths.get(route.text),
    });
  }
  diagnostics.throwIfFailed();
  const info = { title: "wire", version: "0" };
  return {
    openapi: "3.1.0",
    info,
    paths: Object.fromEntries(paths),
    components: { schemas: schemas.definitions() },
  };
}
