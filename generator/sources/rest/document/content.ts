// Where Swagger 2 and OpenAPI 3 keep an operation's bodies.
import { asArray, asObject, descend, isObject } from "../../../load/document.js";
import { dereference, type Located } from "../../../load/refs.js";
import type { DeclaredParameter, Operation } from "./operations.js";

export interface Content {
  readonly mediaType: string;
  /** Its value is undefined where the document gives no schema. */
  readonly schema: Located;
}

const JSON_TYPE = "application/json";
const FORM_TYPE = "application/x-www-form-urlencoded";

/** The media types that the provider speaks, best first. A JSON Patch is a list of edits, not the object. */
const PREFERRED = [
  /^application\/json\b(?!-)/i,
  /^application\/merge-patch\+json/i,
  /^(?!.*json-patch)[\w.-]+\/(?:[\w.*+-]+\+|x-)?json\b/i,
  /^(?:\*|application)\/\*/,
  /^application\/x-www-form-urlencoded/i,
  /^multipart\/form-data/i,
];

export function isSpoken(mediaType: string): boolean {
  return PREFERRED.some((pattern) => pattern.test(mediaType));
}

export const JSON_PATCH = "application/json-patch+json";

export function isJsonPatch(mediaType = ""): boolean {
  return /json-patch/i.test(mediaType);
}

function best(mediaTypes: readonly string[]): string | undefined {
  for (const pattern of PREFERRED) {
    const found = mediaTypes.find((mediaType) => pattern.test(mediaType));
    if (found) return found;
  }
  return mediaTypes[0];
}

function concrete(mediaType: string): string {
  return mediaType.includes("*") || /[^ -~]/.test(mediaType) ? JSON_TYPE : mediaType;
}

function listedTypes({ node, document }: Operation, key: "consumes" | "produces"): string[] {
  return asArray(node[key] ?? asObject(document.value)[key]).filter((each) => typeof each === "string");
}

function contentOf({ value, trail }: Located): Content | undefined {
  const content = asObject(asObject(value).content);
  const mediaType = best(Object.keys(content));
  if (mediaType === undefined) return undefined;
  const schema = {
    value: asObject(content[mediaType]).schema,
    trail: descend(trail, "content", mediaType, "schema"),
  };
  return { mediaType: concrete(mediaType), schema };
}

/** A parameter as a property's schema, with its description. */
export function parameterSchema({ node, trail }: DeclaredParameter): unknown {
  const { description, deprecated } = node;
  const schema = node.schema ?? contentOf({ value: node, trail })?.schema.value;
  if (!isObject(schema)) return { type: "string", ...node };
  return { ...schema, description: description ?? schema.description, deprecated };
}

/** Parameters as the properties of one object. */
export function parametersSchema(parameters: readonly DeclaredParameter[]): unknown {
  return {
    type: "object",
    properties: Object.fromEntries(parameters.map((each) => [each.name, parameterSchema(each)])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

export function requestContent(operation: Operation): Content | undefined {
  const { document, node, trail, parameters } = operation;
  if (node.requestBody !== undefined) {
    return contentOf(
      dereference(document, { value: node.requestBody, trail: descend(trail, "requestBody") }),
    );
  }
  const consumed = listedTypes(operation, "consumes");
  const body = parameters.find((parameter) => parameter.in === "body");
  if (body) {
    const schema = { value: body.node.schema, trail: descend(body.trail, "schema") };
    return { mediaType: concrete(best(consumed) ?? JSON_TYPE), schema };
  }
  const form = parameters.filter((parameter) => parameter.in === "formData");
  if (form.length === 0) return undefined;
  const mediaType = best(consumed.filter((each) => each.includes("form"))) ?? FORM_TYPE;
  return { mediaType, schema: { value: parametersSchema(form), trail } };
}

export function declaresStatus({ node }: Operation, status: number): boolean {
  return Object.hasOwn(asObject(node.responses), status);
}

/** Whether a read answers 204 or 404, and never with a body. */
export function onlyChecksPresence(read: Operation): boolean {
  return declaresStatus(read, 204) && declaresStatus(read, 404) && !declaresStatus(read, 200);
}

function successes({ node }: Operation): string[] {
  const statuses = Object.keys(asObject(node.responses)).filter((status) => status.startsWith("2"));
  return statuses.length > 0 ? statuses : ["default"];
}

function declaredResponse({ document, node, trail }: Operation, status: string): Located {
  return dereference(document, {
    value: asObject(node.responses)[status],
    trail: descend(trail, "responses", status),
  });
}

export function responseAt(operation: Operation, status: string): Content | undefined {
  const response = declaredResponse(operation, status);
  const { schema } = asObject(response.value);
  if (schema === undefined) return contentOf(response);
  const mediaType = concrete(best(listedTypes(operation, "produces")) ?? JSON_TYPE);
  return { mediaType, schema: { value: schema, trail: descend(response.trail, "schema") } };
}

/** The content of the operation's answer when it succeeds. */
export function responseContent(operation: Operation): Content | undefined {
  const contents = successes(operation).flatMap((status) => responseAt(operation, status) ?? []);
  return contents.find(({ mediaType, schema }) => isSpoken(mediaType) && schema.value) ?? contents[0];
}

/** Whether an answer that means success has this header, which is given in lower case. */
export function declaresHeader(operation: Operation, header: string): boolean {
  return successes(operation)
    .flatMap((status) => Object.keys(asObject(asObject(declaredResponse(operation, status).value).headers)))
    .some((name) => name.toLowerCase() === header);
}
