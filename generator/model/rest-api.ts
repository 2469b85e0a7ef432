// The description of a REST API that drives a generated package's provider. It is written as JSON.
import type { Property, Scalar, TypeId, TypeRef } from "./types.js";

export type Json = Scalar | null | readonly Json[] | { readonly [key: string]: Json };

/** Keys from the root of a JSON value; [] is the value itself. In a response, "*" is every item of a list. */
export type JsonPath = readonly string[];

export interface RestApi {
  /** The provider's name. */
  readonly name: string;
  /** The default for `url`. A relative one, such as "/v1", is added to a `url` that has no path. */
  readonly server?: string;
  /**
   * The provider's arguments. The runtime gives a meaning to `url`, `movedFrom` (an earlier `url` of the same
   * server), `headers` (a map), `proxy`, and `caCert`, `clientCert` and `clientKey` (PEM text or a file's
   * path). The others matter where a credential or a source names them.
   */
  readonly settings: readonly Setting[];
  /** Each is sent when its settings have values. Where two fill one header, the first wins. */
  readonly credentials: readonly Credential[];
  /** Responses that mean "nothing was done, try again", beyond 408 and 429. Safe even for a create. */
  readonly retryOn?: readonly ResponseMatch[];
  /** The most requests that may be in flight, for a server that cannot take many at once. */
  readonly parallel?: number;
  readonly types: readonly ApiType[];
  readonly resources: readonly ApiResource[];
  readonly functions: readonly ApiFunction[];
}

export interface Setting {
  readonly name: string;
  /** Environment variables, tried in order when there is no argument and no stack config. */
  readonly env?: readonly string[];
  readonly default?: string;
  readonly secret?: boolean;
}

export type Credential =
  /** `prefix` includes its space, as in "Bearer ". */
  | {
      readonly in: "header" | "query" | "cookie";
      readonly name: string;
      readonly setting: string;
      readonly prefix?: string;
    }
  /** `username` and `password` name settings. */
  | { readonly in: "basic"; readonly username: string; readonly password: string }
  /**
   * OAuth2's client credentials grant, which gives a bearer token. All four name settings. The value of
   * `tokenUrl` may be relative to the base URL, and that of `scopes` is separated by spaces.
   */
  | {
      readonly in: "oauth2";
      readonly clientId: string;
      readonly clientSecret: string;
      readonly tokenUrl: string;
      readonly scopes: string;
    };

export interface ResponseMatch {
  readonly status: number;
  readonly bodyIncludes?: string;
  readonly withoutHeader?: string;
}

/** A name table. `TypeRef`s of kind "object" index `RestApi.types`; an `unordered` array is a set. */
export interface ApiType {
  readonly properties: readonly ApiField[];
  /** The type of undeclared keys, which pass through unrenamed. Without it, reads drop them. */
  readonly extra?: TypeRef;
}

/** A field that no read returns keeps its last known value. A required one that may be null is sent as null. */
export interface ApiField extends Pick<
  Property,
  "name" | "wireName" | "type" | "input" | "output" | "secret" | "defaultValue"
> {
  /** Reads give a stand-in, so a known value is kept. Plain masks on secrets ("****") need no flag. */
  readonly masked?: boolean;
  /** The read is described and lacks it, so its absence says nothing. It is still taken if it is there. */
  readonly sentOnly?: boolean;
  readonly limits?: Limits;
  /** Its strings compare without case. */
  readonly ignoreCase?: boolean;
  /** The server stores a form of its own, as by rounding, so any value that a write leads to is accepted. */
  readonly rewritten?: boolean;
  /** Its key under `fields` in the overrides, from the object that holds it, where that is not `wireName`. */
  readonly overrideKey?: string;
  /** Where responses hold it, if not under `wireName`. With null, or `output: "never"`, it is never read. */
  readonly readAt?: JsonPath | null;
  /** For a boolean: it is read as whether the response's value is one of these. */
  readonly trueFor?: readonly Scalar[];
  /**
   * For an object: the wire name of a boolean in it that is sent as true, and hides it when read as false.
   */
  readonly enabledBy?: string;
  /** Top level only: sent by a create that has no such input. */
  readonly fallback?: Source;
  /**
   * Sent when the input is removed. Without it, a whole update leaves the field out, and a partial update
   * leaves the API's value alone and warns. Below the top level only `{ value }` is understood.
   */
  readonly clear?: Source;
}

export const LIMIT_KEYWORDS = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
] as const;

/** The bounds that the document sets on an input. */
export type Limits = Partial<Record<(typeof LIMIT_KEYWORDS)[number], number>>;

/** Where a value in a request comes from. A source with no value leaves its place out. */
export type Source =
  /** Code names from the resource's or the arguments' top level. An input, or else the value last read. */
  | { readonly field: readonly string[] }
  /** An index into `ApiResource.id`. */
  | { readonly id: number }
  | { readonly setting: string }
  /** In a task's `poll`: a place in the whole answer to the write. */
  | { readonly answer: JsonPath }
  | { readonly value: Json }
  | { readonly list: readonly Source[] }
  | { readonly object: { readonly [wireName: string]: Source } };

export interface Parameter {
  readonly in: "path" | "query" | "header";
  readonly name: string;
  readonly from: Source;
  /**
   * An object is sent as JSON. This joins an array's items. Without it a query repeats the name, and other
   * places use a comma.
   */
  readonly separator?: string;
  /** In a path: "/" stays as it is, for ids such as "private/123". */
  readonly keepSlashes?: boolean;
}

export interface BodyPart {
  /** ["name"], or ["team", "name"] in an envelope, or [] for the whole body. */
  readonly at: JsonPath;
  readonly from: Source;
  /** A partial update sends it even when it has not changed. */
  readonly required?: boolean;
}

export interface Call {
  readonly method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below the base URL. Each `{name}` has a path parameter. */
  readonly path: string;
  readonly parameters?: readonly Parameter[];
  /** Absent for no body; [] sends an empty object. */
  readonly body?: readonly BodyPart[];
  /**
   * By default application/json. Form types are encoded as forms, and all others as JSON. Under a JSON Patch
   * type, each body part becomes one edit at its place.
   */
  readonly contentType?: string;
  /** Where the response's envelope holds the object, or a list's items. */
  readonly unwrap?: JsonPath;
  /**
   * For a list that its envelope may leave out when it is empty: the envelope's other top-level keys.
   * Without this, an answer that lacks the list is an error.
   */
  readonly besideList?: readonly string[];
  /** For a write with a body: the document knows no empty 200 for it. */
  readonly answersWithObject?: boolean;
  /** For a write: the task that its answer may name, which is followed to its end. */
  readonly task?: Task;
}

/** Conditions and places start at the whole answer to the poll. */
export interface Task {
  /**
   * A GET with `answer` sources. Without it, the task's URL is at `urlAt` in the write's answer, or else in the
   * `Operation-Location` or `Location` header of a 202. A write whose answer names no task has none.
   */
  readonly poll?: Call;
  readonly urlAt?: JsonPath;
  readonly until: readonly Condition[];
  /** Any one of these ends the task with an error. */
  readonly failed: readonly Condition[];
  /** For a create that answers with nothing but the task: where the finished task has the object's own id. */
  readonly idAt?: JsonPath;
}

/**
 * True when every value at `at` is in `oneOf` and none is in `noneOf`. With neither: when there is a
 * value.
 */
export interface Condition {
  readonly at: JsonPath;
  readonly oneOf?: readonly (Scalar | null)[];
  readonly noneOf?: readonly (Scalar | null)[];
  /** Stands for a `oneOf` with this one value, so that a resize can wait to see the new size. */
  readonly is?: Source;
}

/** Polls until all of `until` hold. Conditions see the unwrapped response, in wire names. */
export interface Wait {
  /** By default the resource's read. An error status other than 401 and 403 means "not yet". */
  readonly call?: Call;
  readonly until: readonly Condition[];
  /** Any one of these ends the wait with an error. */
  readonly failed?: readonly Condition[];
}

/**
 * One value of an object's address. It comes from `at` where the create response has it, else from
 * `field`.
 */
export interface IdPart {
  /** For messages, as in "clusterId,poolId". */
  readonly name: string;
  /** The top-level field that holds it: a parent, or a name that the caller picks. An import fills it in. */
  readonly field?: string;
  /** Its place in the unwrapped create response. The `Location` header is tried next. */
  readonly at?: JsonPath;
  /** Only the text before this is the id, as "/" makes "2001:db8::" of "2001:db8::/64". */
  readonly upTo?: string;
  /** Its value must not be stored or shown in plain text. */
  readonly secret?: boolean;
}

/**
 * An update or an action. It runs when one of `fields` changes, and after a create that could not send
 * one.
 */
export interface Update {
  readonly call: Call;
  readonly fields: readonly string[];
  /**
   * "changes" sends those and the required parts. "inputs" sends all that the program sets, as an upsert
   * needs. "whole" also sends the present value of what the program leaves unset.
   */
  readonly sends: "changes" | "inputs" | "whole";
  /** It sets its fields and cannot unset them, so an input that is removed and has no `clear` does not run it. */
  readonly action?: boolean;
  /** Runs only if a changed field had a value before (detach), or has one now (attach). False is no value. */
  readonly when?: "had" | "has";
  /** By default the resource's `ready`. */
  readonly waits?: readonly Wait[];
}

/** A further GET that fills top-level fields, each from its place in the unwrapped response. */
export interface ExtraRead {
  readonly call: Call;
  readonly fields: readonly { readonly name: string; readonly at: JsonPath }[];
  /** Statuses, besides 404, that mean "no value at present". */
  readonly absentOn?: readonly number[];
}

/** A write at or below the object's path that no call makes. A refusal offers it as an action. */
export interface SpareWrite {
  /** As the overrides write it: "POST /mounts/{path}/tune". */
  readonly request: string;
  /** The top-level inputs that its body takes under their own wire names. */
  readonly fields: readonly string[];
}

/** What is read before a create: a list of objects, or with `one` the object that has the key. */
export interface Look {
  readonly call: Call;
  readonly paging?: Paging;
  /** Where an object has its own id. */
  readonly idAt: JsonPath;
  readonly one?: boolean;
}

/** How to keep a create whose id the server picks from an object that was already there. */
export interface ExistingSigns {
  readonly look?: Look;
  /** The top-level inputs by which the server may match the create with such an object. */
  readonly key?: readonly string[];
  /** Nothing says that it does, so the key gives way to signs that objects may share it. */
  readonly keyMayRepeat?: boolean;
  /** The create would write to that object, so it is not sent without a look. */
  readonly overwrites?: boolean;
  /** Where the unwrapped answer to the create has the time at which the object was made. */
  readonly createdAt?: JsonPath;
  /** The API is known to do so, so an answer other than 201 is refused unless another sign clears it. */
  readonly likely?: boolean;
}

/**
 * The object is an item of a list that can only be written whole. The body of the create and of each update
 * describes the item, and is put into the list that `read` gives. The delete sends the list without it.
 */
export interface ListRewrite {
  /** The list's place in the body that is sent. */
  readonly at: JsonPath;
  /** What else the write must repeat, from its place in the whole answer to the read. */
  readonly carry: readonly { readonly from: JsonPath; readonly to: JsonPath }[];
}

export const DEFAULT_TIMEOUT_SECONDS = 20 * 60;

export interface ApiResource {
  /** The class's name, which is also its key under `resources` in the overrides. */
  readonly name: string;
  /** What a new entry in the overrides needs in order to mean this resource. Absent where it has an entry. */
  readonly anchor?: ({ readonly path: string } | { readonly create: string }) & { readonly contested?: true };
  /** Holds every top-level field: body fields, parents and other parameters. */
  readonly type: TypeId;
  /**
   * Parents first. An import id joins them all with commas. [] for a singleton.
   */
  readonly id: readonly IdPart[];
  /** Where the inputs give the whole address (PUT /buckets/{name}), it first checks that nothing is there. */
  readonly create: Call;
  /** The object always exists, so a create takes it over and does not check for it. */
  readonly singleton?: boolean;
  /** Absent where the create cannot answer with an object that was already there. */
  readonly existing?: ExistingSigns;
  /** Top-level outputs that the server sets once, such as a creation time. Another value means another object. */
  readonly identity?: readonly string[];
  /** A top-level output that updates and deletes send as last read. A 409 or a 412 is then tried again. */
  readonly versionField?: string;
  /** Updates and deletes send the `ETag` of the last read as `If-Match`. */
  readonly etag?: boolean;
  /** How many seconds reads may lag behind a write. By default 10. */
  readonly patience?: number;
  /** Without one, the state is what was sent and what the create returned. */
  readonly read?: Call;
  /** `read` gives a list, and the object is the item that has the last parts of the id at `keys`, in order. */
  readonly readFromList?: { readonly keys: readonly JsonPath[]; readonly paging?: Paging };
  readonly rewritesList?: ListRewrite;
  readonly extraReads?: readonly ExtraRead[];
  /** In the order in which they run. */
  readonly updates: readonly Update[];
  readonly spareWrites?: readonly SpareWrite[];
  /** Fields whose change replaces the object. A change that is neither here nor in an update is refused. */
  readonly replaceOn: readonly string[];
  /** Fields that only steer the create, so that a later change to one does nothing. */
  readonly ignoreChangesOn?: readonly string[];
  readonly deleteBeforeReplace?: boolean;
  /** Without one, a delete only forgets the object. */
  readonly delete?: Call;
  /** Runs before `delete` where one of its `fields` has a value, as a volume is detached. */
  readonly beforeDelete?: readonly Update[];
  /** A deleted object may stay readable until the timeout, as after a 202, and not only for `patience`. */
  readonly waitUntilGone?: boolean;
  /** A read that meets one of these counts as a 404, for APIs that keep deleted objects. */
  readonly goneWhen?: readonly Condition[];
  /** Responses that count as a 404. */
  readonly goneOn?: readonly ResponseMatch[];
  /** Run in order after a create and an update. */
  readonly ready?: readonly Wait[];
  /** Groups of inputs of which at least one must be given. */
  readonly atLeastOneOf?: readonly (readonly string[])[];
  /** In seconds, where the program sets none. */
  readonly timeouts?: { readonly create?: number; readonly update?: number; readonly delete?: number };
}

/** Paths start at the whole response. A `Link: rel="next"` header is followed under any paging, or none. */
export type Paging = PagingKind & {
  /** `parameter` is a key of the body, not of the query. */
  readonly inBody?: boolean;
};

type PagingKind =
  /** Ends at the count of pages or of items where the response has one, or else at an empty page. */
  | {
      readonly kind: "page";
      readonly parameter: string;
      readonly first?: number;
      readonly pagesAt?: JsonPath;
      readonly totalAt?: JsonPath;
    }
  | { readonly kind: "offset"; readonly parameter: string; readonly totalAt?: JsonPath }
  | { readonly kind: "cursor"; readonly parameter: string; readonly nextAt: JsonPath }
  /** The cursor is a field of the last item, as with `starting_after`. */
  | { readonly kind: "after"; readonly parameter: string; readonly itemAt: JsonPath }
  | { readonly kind: "link"; readonly nextAt: JsonPath };

export interface ApiFunction {
  readonly name: string;
  readonly args: TypeId;
  /** A result field that the response lacks takes the argument of the same name. */
  readonly result: TypeId;
  readonly call: Call;
  /**
   * The result field that takes the whole unwrapped response: a list's items, or a value that is no
   * object.
   */
  readonly into?: string;
  readonly paging?: Paging;
  readonly extraReads?: readonly ExtraRead[];
  /** The arguments `filters` ({name, values, matchBy}), `orderBy` and `order` apply to the items read. */
  readonly filters?: boolean;
  /**
   * The call is a list; the result is its one item whose fields equal those of these arguments that are
   * given.
   */
  readonly findBy?: readonly string[];
}
