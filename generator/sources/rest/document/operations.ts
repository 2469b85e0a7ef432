import {
  asArray,
  asBoolean,
  asObject,
  asString,
  descend,
  isObject,
  rootTrail,
  type JsonObject,
  type SourceDocument,
  type Trail,
} from "../../../load/document.js";
import { dereference, type Located } from "../../../load/refs.js";
import type { Diagnostics, Problem } from "../../../model/diagnostics.js";
import type { LeftOut } from "../../../model/rest.js";
import type { Call } from "../../../model/rest-api.js";
import { compareText } from "../../../model/types.js";
import { wordsOf } from "../../../model/words.js";
import { parameterSchema, requestContent, responseAt } from "./content.js";
import { danglingRefIn, mayDangle, SchemaReferences } from "./dangling-refs.js";
import { parseRoute, type Route } from "./route.js";

export type Method = Call["method"];

export interface DeclaredParameter {
  readonly name: string;
  readonly in: string;
  readonly required: boolean;
  readonly node: JsonObject;
  readonly trail: Trail;
}

export interface Operation {
  readonly method: Method;
  readonly route: Route;
  readonly document: SourceDocument;
  readonly node: JsonObject;
  /** Also its identity, which a copy with other parameter names shares. */
  readonly trail: Trail;
  /** Those of its path as well as its own. */
  readonly parameters: readonly DeclaredParameter[];
  /** The base URLs that it or its path names in place of the document's. */
  readonly servers: readonly string[];
}

/** An operation that gives no resource or function, and why. */
export interface Refused extends Omit<LeftOut, "operation"> {
  readonly operation: Operation;
}

const USED_METHODS: readonly Method[] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const OTHER_METHODS = ["head", "options", "trace"];

export function labelOf({ method, route }: Operation): string {
  return `${method} ${route.text}`;
}

/** Whether the operation's summary or id has one of these verbs. */
export function saysItDoes({ node }: Operation, verbs: readonly string[]): boolean {
  const words = wordsOf(`${asString(node.summary) ?? ""} ${asString(node.operationId) ?? ""}`);
  return verbs.some((verb) => words.includes(verb) || words.includes(`${verb}s`));
}

/** The operation with its path parameters renamed, in order. */
export function withParameterNames(operation: Operation, names: readonly string[]): Operation {
  const { route, parameters } = operation;
  const renamed = (name: string): string => names[route.parameters.indexOf(name)] ?? name;
  return {
    ...operation,
    route: parseRoute(route.text.replace(/\{([^{}]*)\}/g, (_, name: string) => `{${renamed(name)}}`)),
    parameters: parameters.map((each) => (each.in === "path" ? { ...each, name: renamed(each.name) } : each)),
  };
}

/** The URLs in a `servers` list, with each variable at its default. */
export function serverUrls(servers: unknown): string[] {
  return asArray(servers)
    .map(asObject)
    .map(({ url, variables }) =>
      (asString(url) ?? "")
        .replace(/\{([^{}]*)\}/g, (whole, name: string) => {
          const value = asObject(asObject(variables)[name]).default;
          return typeof value === "string" || typeof value === "number" ? String(value) : whole;
        })
        .replace(/\/$/, ""),
    );
}

function parametersOf(document: SourceDocument, owners: readonly Located[]): DeclaredParameter[] {
  const parameters = new Map<string, DeclaredParameter>();
  for (const owner of owners) {
    for (const [index, written] of asArray(asObject(owner.value).parameters).entries()) {
      const start = { value: written, trail: descend(owner.trail, "parameters", index) };
      const { value, trail } = dereference(document, start);
      const node = asObject(value);
      const [name, place] = [asString(node.name), asString(node.in)];
      if (!name || !place) continue;
      const required = place === "path" || asBoolean(node.required) === true;
      parameters.set(`${place} ${name}`, { name, in: place, required, node, trail });
    }
  }
  return [...parameters.values()];
}

function faultOf(route: Route): string | undefined {
  if (!route.text.startsWith("/")) return "Its path does not start with a slash.";
  if (/[?#]/.test(route.text)) return "Its path holds a query or a fragment.";
  if (/[\p{Cc}\\]|\/(?:\.|%2e){1,2}(?:\/|$)/iu.test(route.text)) return "Its path is not a plain URL path.";
  if (/[{}]/.test(route.key.replaceAll("{}", "")) || route.parameters.includes("")) {
    return "Its path has a malformed parameter.";
  }
  if (new Set(route.parameters).size < route.parameters.length) return "Its path names one parameter twice.";
  return undefined;
}

/** The first dangling `$ref` in what the operation sends. */
function danglingInRequest(operation: Operation, references: SchemaReferences): Problem | undefined {
  return danglingRefIn(() => {
    const body = requestContent(operation);
    if (body) references.follow(body.schema);
    for (const each of operation.parameters)
      references.follow({ value: parameterSchema(each), trail: descend(each.trail, "schema") });
  });
}

/** The first dangling `$ref` in each response that has one, by status. */
function danglingInResponses(operation: Operation, references: SchemaReferences): [string, Problem][] {
  return Object.keys(asObject(operation.node.responses)).flatMap((status): [string, Problem][] => {
    const problem = danglingRefIn(() => {
      const content = status.startsWith("x-") ? undefined : responseAt(operation, status);
      if (content) references.follow(content.schema);
    });
    return problem ? [[status, problem]] : [];
  });
}

function describesFailure({ node }: Operation, status: string): boolean {
  if (status !== "default") return !status.startsWith("2");
  return Object.keys(asObject(node.responses)).some((each) => each.startsWith("2"));
}

/** Every operation of a document that a provider could call, in the order of their paths. */
export function readOperations(
  document: SourceDocument,
  diagnostics: Diagnostics,
): { operations: Operation[]; unusable: LeftOut[] } {
  const operations: Operation[] = [];
  const unusable: LeftOut[] = [];
  const paths = asObject(asObject(document.value).paths);
  const references = mayDangle(document) ? new SchemaReferences(document) : undefined;

  function leaveOut(operation: string, problem: Problem): void {
    const place = [problem.file, problem.at].filter(Boolean).join(", at ");
    unusable.push({ operation, reason: `${problem.message} It is in ${place}.` });
    diagnostics.warn({ ...problem, message: `${problem.message} The operations that need it are left out.` });
  }

  function admit(operation: Operation): void {
    if (!references) return void operations.push(operation);
    const responses = danglingInResponses(operation, references);
    const problem =
      danglingInRequest(operation, references) ??
      responses.find(([status]) => !describesFailure(operation, status))?.[1];
    if (problem) return leaveOut(labelOf(operation), problem);
    // No field comes from the body of a failure, so the operation is whole without it.
    let { node } = operation;
    for (const [status, each] of responses) {
      diagnostics.warn({ ...each, message: `${each.message} The error responses that need it are untyped.` });
      node = { ...node, responses: { ...asObject(node.responses), [status]: {} } };
    }
    operations.push({ ...operation, node });
  }

  function readPath(path: string): void {
    const start = { value: paths[path], trail: descend(rootTrail(document.file), "paths", path) };
    const missing = danglingRefIn(() => dereference(document, start));
    if (missing) return leaveOut(path, missing);
    const item = dereference(document, start);
    const methods = asObject(item.value);
    const route = parseRoute(path);
    const fault = faultOf(route);
    for (const name of OTHER_METHODS.filter((each) => isObject(methods[each]))) {
      unusable.push({ operation: `${name.toUpperCase()} ${path}`, reason: "Its method manages nothing." });
    }
    for (const method of USED_METHODS) {
      const key = method.toLowerCase();
      if (methods[key] === undefined) continue;
      const written = { value: methods[key], trail: descend(item.trail, key) };
      const dangling =
        references && danglingRefIn(() => parametersOf(document, [item, dereference(document, written)]));
      if (dangling) {
        leaveOut(`${method} ${path}`, dangling);
        continue;
      }
      const own = dereference(document, written);
      const node = own.value;
      if (fault || !isObject(node)) {
        unusable.push({ operation: `${method} ${path}`, reason: fault ?? "It is not an operation object." });
        continue;
      }
      const parameters = parametersOf(document, [item, own]);
      const servers = serverUrls(node.servers ?? methods.servers);
      admit({ method, route, document, node, trail: own.trail, parameters, servers });
    }
  }

  for (const path of Object.keys(paths).sort(compareText)) {
    if (!path.startsWith("x-")) diagnostics.attempt(() => readPath(path));
  }
  return { operations, unusable };
}

/** Finds operations by method and path. */
export class OperationIndex {
  readonly #byKey = new Map<string, Operation>();

  /** Of two operations at one path, the first stands. */
  constructor(operations: readonly Operation[]) {
    for (const operation of operations) {
      const key = `${operation.method} ${operation.route.key}`;
      if (!this.#byKey.has(key)) this.#byKey.set(key, operation);
    }
  }

  get all(): Operation[] {
    return [...this.#byKey.values()];
  }

  at(method: string, routeKey: string): Operation | undefined {
    return this.#byKey.get(`${method} ${routeKey}`);
  }
}
