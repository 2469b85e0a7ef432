// Whether a create may take an object that is already there, and how to look for one before it is sent.
import { asObject, asString } from "../../../load/document.js";
import { upperFirst } from "../../../model/identifiers.js";
import type { RestField } from "../../../model/rest.js";
import type { ExistingSigns, JsonPath } from "../../../model/rest-api.js";
import type { Api } from "../document/api.js";
import { declaresStatus } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import { fixedSource, optionsOf } from "../document/parameters.js";
import { hasKind, isScalar, itemsOf, membersOf } from "../document/payloads.js";
import { targetOf } from "../document/route.js";
import { bare, namesId } from "../words.js";
import { isCreationTime, takenBy } from "./behaviour.js";
import { createdFields, inCreateAnswer } from "./bodies.js";
import { responseList, responseObject, type Unwrapped } from "./envelope.js";
import { guessed, type Fact } from "./fact.js";
import type { Outline } from "./resources.js";

export interface LookDraft {
  readonly operation: Operation;
  /** The list, or with `one` the object. */
  readonly found: Unwrapped;
  readonly idAt: JsonPath;
  readonly one?: boolean;
  /** The wire name of the input that fills the last parameter of its path. */
  readonly by?: string;
}

/** `key` has wire names. */
export interface ExistingDraft extends Omit<ExistingSigns, "look"> {
  readonly look?: LookDraft;
}

const SAYS_RETURNED =
  /\b(?:returns?|responds? with|gives?)\b[^.]*\bexisting\b|\bexisting\b[^.]*\b(?:is|be) returned|\b(?:get|find)[ -]or[ -]create/i;
const SAYS_OVERWRITTEN =
  /\bexists?\b(?:(?!\b(?:not|never|error|fails?)\b)[^.]){0,200}\b(?:updated|replaced|overwritten)\b|\bupserts?\b|\bcreates?(?:[ -]or[ -]|\/)(?:update|replace)s?\b/i;
const SAYS_SAME = /\bsame\s([^.]{1,200}?)\s(?:already|exists?)\b/i;
/** The inputs by which people tell objects apart, the likeliest first. */
const NAMES = ["name", "slug", "key", "username", "label", "title", "email"];
const SEARCHES = ["filter", "search", "query", "list"];

function needsNoMore(api: Api, operation: Operation): boolean {
  const body = api.payloads.fields(api.payloads.request(operation)?.type);
  return (
    body.every(({ input }) => input !== "required") &&
    optionsOf(api, operation).every((each) => !each.required || fixedSource(api, operation, each))
  );
}

/** Where the object's own id is in what a look finds. */
export function idPlace({ address }: Outline): JsonPath | undefined {
  return address.at(-1)?.inList ?? address.at(-1)?.at;
}

/** The operation at `suffix` below the collection, if it lists the objects with what the create is given. */
function listAt(api: Api, outline: Outline, method: string, suffix: string): LookDraft | undefined {
  const operation = api.operations.at(method, targetOf(outline.lifecycle.create.route).key + suffix);
  if (!operation) return undefined;
  const [found, idAt] = [responseList(api.payloads, operation), idPlace(outline)];
  const fits = found && idAt && api.payloads.at(itemsOf(found.type), idAt) && needsNoMore(api, operation);
  return fits ? { operation, found, idAt } : undefined;
}

/** A read such as /things/tag/{tag}, which shows that no two objects have one value of that input. */
function readBy(api: Api, outline: Outline, { wireName }: RestField): LookDraft | undefined {
  const { key } = targetOf(outline.lifecycle.create.route);
  const operation = [wireName, `by-${wireName}`, `by_${wireName}`, `by${upperFirst(wireName)}`]
    .map((segment) => api.operations.at("GET", `${key}/${segment}/{}`))
    .find(Boolean);
  if (!operation) return undefined;
  const [found, idAt] = [responseObject(api.payloads, operation), idPlace(outline)];
  const fits =
    idAt && !itemsOf(found.type) && api.payloads.at(found.type, idAt) && needsNoMore(api, operation);
  return fits ? { operation, found, idAt, one: true, by: wireName } : undefined;
}

/** The inputs in a phrase such as "with the same name and zone_id already exists". */
function keyInProse(prose: string, inputs: readonly RestField[]): string[] {
  const phrases = (SAYS_SAME.exec(prose)?.[1] ?? "")
    .replace(/[`'"*]/g, "")
    .split(/,|\band\b/)
    .map(bare);
  return inputs.map(({ wireName }) => wireName).filter((name) => phrases.includes(bare(name)));
}

/** Where nothing suggests an upsert, a name is taken to count only within its parents and its kind. */
function guessedKey(inputs: readonly RestField[], likely: boolean): string[] {
  const name = NAMES.map((each) => inputs.find(({ wireName }) => wireName === each)).find(Boolean);
  const others = inputs.filter(({ wireName, input, type }) => {
    if (input !== "required" || wireName === name?.wireName) return false;
    const narrows = namesId(wireName) || /^(?:type|kind)$/.test(wireName);
    return name ? narrows && !likely : narrows || hasKind(type, "string");
  });
  return [name ?? [], others].flat().map(({ wireName }) => wireName);
}

/** How to keep a create from an object that was there before. It may be `known` to take such objects. */
export function inferExisting(api: Api, outline: Outline, known: boolean): Fact<ExistingDraft> {
  const { payloads } = api;
  const { bodies, lifecycle } = outline;
  const { create } = lifecycle;
  const [ok, made] = [declaresStatus(create, 200), declaresStatus(create, 201)];
  const { summary, description, responses } = create.node;
  const prose = [summary, description, asObject(asObject(responses)[200]).description]
    .map((text) => asString(text) ?? "")
    .join(". ");
  const overwrites = SAYS_OVERWRITTEN.test(prose);
  const says = overwrites || SAYS_RETURNED.test(prose);
  const likely = known || (ok && made) || says;
  const time = createdFields(payloads, bodies).find(
    (field) =>
      isCreationTime(field) &&
      takenBy(payloads, create, bodies.createRequest?.type, field.wireName).length === 0,
  );
  const createdAt = time && inCreateAnswer(bodies, [time.wireName]);
  if (made && !likely) return guessed({ createdAt }, "the create declares 201 alone");

  const inputs = payloads
    .fields(bodies.createRequest?.type)
    .filter(({ input, type }) => input !== "none" && membersOf(type).some(isScalar));
  const inProse = keyInProse(prose, inputs);
  const read = inputs
    .filter(({ wireName }) => inProse.every((name) => name === wireName))
    .map((input) => readBy(api, outline, input))
    .find(Boolean);
  const given = read?.by === undefined ? inProse : [read.by];
  const signs = {
    look:
      listAt(api, outline, "GET", "") ??
      read ??
      SEARCHES.map((word) => listAt(api, outline, "POST", `/${word}`)).find(Boolean),
    key: given.length > 0 ? given : guessedKey(inputs, likely),
    keyMayRepeat: (!likely && given.length === 0) || undefined,
    createdAt,
    likely: likely || undefined,
    overwrites: overwrites || undefined,
  };
  if (says)
    return guessed(
      signs,
      `the create says that it may ${overwrites ? "update" : "return"} an existing object`,
    );
  return guessed(signs, likely ? "the create declares 200 beside 201" : "the create does not declare 201");
}
