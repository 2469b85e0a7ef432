// How an object behaves when it is written: what an update sends, locks, and the signs of whose it is.
import type { RestField } from "../../../model/rest.js";
import type { Update } from "../../../model/rest-api.js";
import type { TypeRef } from "../../../model/types.js";
import type { Api } from "../document/api.js";
import { declaresHeader, declaresStatus } from "../document/content.js";
import { saysItDoes, type DeclaredParameter, type Operation } from "../document/operations.js";
import { hasKind, isScalar, membersOf, Payloads } from "../document/payloads.js";
import { isItem } from "../document/route.js";
import { bare } from "../words.js";
import type { Bodies } from "./bodies.js";
import { guessed, stated, type Fact } from "./fact.js";
import type { Lifecycle } from "./lifecycles.js";
import type { Outline } from "./resources.js";

/** What guards a write against a change that was made since the last read. */
export interface Lock {
  /** The wire name of a top-level field. */
  readonly field?: string;
  readonly etag?: boolean;
}

const VERSION = /^(?:etag|rev|(?:resource|lock|row|object|entity)version)$/;
/** These may also be the version of some software, which a program chooses. */
const MAYBE_VERSION = /^(?:version|revision)$/;
const SAYS_LOCK = /\block|concurren|conflict|last read/i;
const CREATION_TIME =
  /^(?:(?:created?|creation|inserted)(?:at|on|time|date|timestamp)|created|(?:date|time)created)$/;

export function inferSends({ create, update }: Lifecycle): Fact<Update["sends"]> {
  if (update?.method === "PUT") return guessed("whole", "a PUT replaces the object");
  if (update?.method === "POST" && update.trail === create.trail)
    return guessed("inputs", "the POST that creates it is sent again");
  return guessed("changes", `a ${update?.method} leaves alone what it does not mention`);
}

export function inferSingleton({ operations }: Api, { create, item }: Lifecycle): Fact<boolean> {
  const [read, remove] = ["GET", "DELETE"].map((method) => operations.at(method, item.key));
  if (item.key !== create.route.key || isItem(item)) return guessed(false, "it is one of many");
  if (!remove) return guessed(true, "its path picks no item and has no DELETE");
  if (create.method === "POST") return guessed(false, "a POST makes it and a DELETE removes it");
  if (saysItDoes(remove, ["reset", "restore", "default"])) return guessed(true, "its DELETE resets it");
  if (saysItDoes(create, ["update", "set"]) && !saysItDoes(create, ["create"]))
    return guessed(true, "its write says that it updates, not that it creates");
  return read && declaresStatus(read, 404)
    ? guessed(false, "its read may answer 404")
    : guessed(true, "its path picks no item, and its read declares no 404");
}

export function isIfMatch(parameter: DeclaredParameter): boolean {
  return parameter.in === "header" && parameter.name.toLowerCase() === "if-match";
}

/** The declarations of `name` in an operation's body and parameters. */
export function takenBy(
  payloads: Payloads,
  operation: Operation | undefined,
  body: TypeRef | undefined,
  name: string,
): RestField[] {
  if (!operation) return [];
  const parameters = operation.parameters.filter(
    (each) => each.in !== "path" && bare(each.name) === bare(name),
  );
  return [
    payloads.field(body, name),
    ...parameters.map((each) => payloads.parameter(operation, each)),
  ].flatMap((field) => (field && field.input !== "none" ? field : []));
}

export function inferLock(
  payloads: Payloads,
  lifecycle: Lifecycle,
  bodies: Bodies,
  singleton = false,
): Fact<Lock> {
  const { create, read, update, delete: remove } = lifecycle;
  const field = payloads.fields(bodies.read.type).find(({ wireName, type, doc }) => {
    const certain = VERSION.test(bare(wireName));
    if (!certain && !MAYBE_VERSION.test(bare(wireName))) return false;
    // The create of what is always there is an update.
    if (!singleton && takenBy(payloads, create, bodies.createRequest?.type, wireName).length > 0)
      return false;
    const inDelete = takenBy(payloads, remove, remove && payloads.request(remove)?.type, wireName);
    const counts = certain || hasKind(type, "integer") || SAYS_LOCK.test(doc ?? "");
    return (
      inDelete.length > 0 ||
      takenBy(payloads, update, bodies.updateRequest?.type, wireName).some(
        (each) => counts || each.input === "required" || SAYS_LOCK.test(each.doc ?? ""),
      )
    );
  })?.wireName;
  const writes = [update ?? [], remove ?? []].flat();
  const declared = read && writes.some(({ parameters }) => parameters.some(isIfMatch));
  const implied =
    read &&
    declaresHeader(read, "etag") &&
    writes.some((each) => declaresStatus(each, 412) || declaresStatus(each, 428));
  const lock = { field, etag: declared || implied };
  if (field) return guessed(lock, `reads give ${field}, and only a write to what exists takes it`);
  if (declared) return stated(lock, "a write takes If-Match");
  return guessed(
    lock,
    implied ? "the read gives an ETag, and a write may answer 412 or 428" : "no write takes a version",
  );
}

export function isCreationTime({ wireName, type }: RestField): boolean {
  return (
    CREATION_TIME.test(bare(wireName)) &&
    membersOf(type).some((each) => isScalar(each) && each.kind !== "boolean")
  );
}

/** The fields of a read that a server sets once, beside the address. */
export function inferIdentity(payloads: Payloads, { bodies, address }: Outline): Fact<string[]> {
  const keys = payloads
    .fields(bodies.read.type)
    .filter(
      (field) =>
        (/^(?:id|uu?id|guid)$/.test(bare(field.wireName)) && membersOf(field.type).some(isScalar)) ||
        isCreationTime(field),
    )
    .map(({ wireName }) => wireName)
    .filter((key) => !address.some(({ at }) => at?.join() === key));
  return guessed(keys, "an id or a creation time is set once");
}

/** The writes at or below an object's path that could change it, as opposed to making something else. */
export function writesBelow({ operations }: Api, { item }: Lifecycle): Operation[] {
  return operations.all.filter(
    ({ method, route }) =>
      method !== "GET" &&
      method !== "DELETE" &&
      route.parameters.length === item.parameters.length &&
      (route.key === item.key || route.key.startsWith(`${item.key}/`)) &&
      !(method === "POST" && ["GET", "DELETE"].some((each) => operations.at(each, `${route.key}/{}`))),
  );
}
