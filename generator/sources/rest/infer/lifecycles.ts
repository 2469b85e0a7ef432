import { declaresStatus, isSpoken } from "../document/content.js";
import { OperationIndex, saysItDoes, type Operation } from "../document/operations.js";
import { hasKind, isBinary, itemsOf, Payloads } from "../document/payloads.js";
import {
  collectionOf,
  isItem,
  keyOf,
  nounOf,
  parentOf,
  sharedParameters,
  sharedSegments,
  targetOf,
  type Route,
} from "../document/route.js";
import { namesId } from "../words.js";
import { requestObject, responseList, responseObject } from "./envelope.js";

/** The operations that manage one kind of object. */
export interface Lifecycle {
  readonly create: Operation;
  /** The object's own path. */
  readonly item: Route;
  readonly read?: Operation;
  /** Stands in for a read that the API lacks. */
  readonly list?: Operation;
  readonly update?: Operation;
  readonly delete?: Operation;
  /** The item has a PUT or a PATCH, whether or not that can serve as `update`. */
  readonly changeable: boolean;
  readonly parentRead?: Operation;
}

/** An item's path adds at most this many parameters to its collection's, as /{region}/{bucket} adds two. */
const ITEM_SUFFIXES = ["/{}", "/{}/{}", "/{}/{}/{}"];

export const CREATING_METHODS = ["POST", "PUT", "PATCH"];

const SETTING = ["set", "update", "replace"];

/** Works out which operations belong together from their paths and bodies. */
export class Lifecycles {
  readonly #operations: OperationIndex;
  readonly #payloads: Payloads;
  /** The reads of items that can be deleted, by the noun of their path. */
  readonly #itemsByNoun = new Map<string, Operation[]>();
  readonly #returned = new Map<Operation, ReadonlySet<string>>();

  constructor(operations: OperationIndex, payloads: Payloads) {
    this.#operations = operations;
    this.#payloads = payloads;
    for (const read of operations.all) {
      if (read.method !== "GET" || !isItem(read.route) || !operations.at("DELETE", read.route.key)) continue;
      const noun = nounOf(read.route).join("");
      const reads = this.#itemsByNoun.get(noun);
      if (reads) reads.push(read);
      else this.#itemsByNoun.set(noun, [read]);
    }
  }

  /** The lifecycle that `create` begins, or the reason why it begins none. */
  startingWith(create: Operation): Lifecycle | string {
    const { method, route } = create;
    const lifecycle = this.around(create);
    if (lifecycle.item.key !== route.key) {
      if (!lifecycle.delete && !(lifecycle.read && lifecycle.update)) {
        return "What it creates can be neither deleted nor changed.";
      }
    } else if (isItem(route)) {
      const updates = saysItDoes(create, ["update"]) && !saysItDoes(create, ["create", "add", "set"]);
      if (method === "PATCH" || (method === "POST" && updates))
        return "It updates an object that no operation creates.";
      if (!lifecycle.delete) return "It is an action or an update: its path has no DELETE.";
      const collection = this.#operations.at("POST", keyOf(collectionOf(route)));
      if (collection && method === "PUT" && !declaresStatus(create, 201) && !saysItDoes(create, ["create"])) {
        return "It updates an object whose create is left out.";
      }
    } else if (!lifecycle.read || (method === "POST" && !this.#makesOrSets(lifecycle))) {
      return "It is an action: no path reads and deletes what it makes.";
    } else if (!this.#payloads.request(create) && !lifecycle.delete) {
      return "It is an action: it takes no body.";
    } else if (this.#isCollection(lifecycle.read, create)) {
      return "It changes a collection, and no path addresses one of its items.";
    }
    return this.#bodyFault(create) ?? lifecycle;
  }

  /** The likeliest companions of `create`. `item` is the object's path, where that is known. */
  around(create: Operation, item: Route = this.#itemOf(create)): Lifecycle {
    const at = (method: string): Operation | undefined => this.#operations.at(method, item.key);
    const read = at("GET");
    const list = read || !isItem(item) ? undefined : this.#operations.at("GET", keyOf(collectionOf(item)));

    return {
      create,
      item,
      read,
      list: list && responseList(this.#payloads, list) ? list : undefined,
      update: this.#updateOf(create, item),
      changeable: (item.key !== create.route.key && Boolean(at("PUT"))) || Boolean(at("PATCH")),
      parentRead: this.#operations.at("GET", keyOf(parentOf(create.route))),
      delete: at("DELETE"),
    };
  }

  #itemOf(create: Operation): Route {
    if (create.method !== "POST" || isItem(create.route)) return create.route;
    for (const method of ["DELETE", "GET"]) {
      for (const suffix of ITEM_SUFFIXES) {
        const found = this.#operations.at(method, targetOf(create.route).key + suffix);
        if (found) return found.route;
      }
    }
    return this.#itemElsewhere(create) ?? create.route;
  }

  /**
   * As POST /orgs/{org}/teams makes what lives at /teams/{id}. A POST that only links an existing object
   * returns it too, and taking that for a create would later delete the object, so it must show that it creates.
   */
  #itemElsewhere(create: Operation): Route | undefined {
    const candidates = this.#itemsByNoun.get(nounOf(create.route).join(""));
    if (!candidates) return undefined;
    const links = saysItDoes(create, ["add", "attach", "assign", "link"]);
    const creates = saysItDoes(create, ["create"]) || (!links && declaresStatus(create, 201));
    // With no parent in its path, there is nothing to link an object to.
    if (!creates && create.route.parameters.length > 0) return undefined;
    const sent = this.#sentNames(create);
    if (sent.length > 0 && sent.every(namesId)) return undefined;

    const made = [...this.#returnedNames(create)];
    const evidence = made.length > 1 ? made : sent;
    const matches = candidates.filter((read) => {
      const known = this.#returnedNames(read);
      return (
        evidence.length > 0 && evidence.filter((name) => known.has(name)).length >= 0.7 * evidence.length
      );
    });
    // The item should need as few further parameters as it can, and then lie near the create. A tie decides nothing.
    const [nearest, next] = matches
      .map(({ route }) => {
        const strangers = route.parameters.length - sharedParameters(route, create.route);
        return { route, distance: 100 * strangers - sharedSegments(route, create.route).length };
      })
      .sort((left, right) => left.distance - right.distance);
    return nearest?.distance === next?.distance ? undefined : nearest?.route;
  }

  /** Of the operations that could update the item, the one that can change most of what a create sets. */
  #updateOf(create: Operation, item: Route): Operation | undefined {
    const at = (method: string, { key }: Route): Operation | undefined => this.#operations.at(method, key);
    const separate = item.key !== create.route.key;
    const onCollection = separate ? at("PUT", create.route) : undefined;
    const candidates = [
      at("PATCH", item),
      at("PUT", item),
      separate || saysItDoes(create, SETTING) ? at("POST", item) : undefined,
      onCollection && this.#sentNames(onCollection).includes("id") ? onCollection : undefined,
    ].flatMap((update) => (update && !this.#bodyFault(update) ? [update] : []));
    const inputsOf = (operation: Operation): string[] => [
      ...this.#sentNames(operation),
      ...operation.parameters.filter((each) => each.in === "query" && !each.required).map(({ name }) => name),
    ];
    const created = new Set(inputsOf(create));
    const coverage = (update: Operation): number =>
      inputsOf(update).filter((name) => created.has(name)).length;
    const [ordinary] = candidates
      .filter((update) => update.method !== "PATCH" || !itemsOf(this.#payloads.request(update)?.type))
      .filter(
        (update) =>
          coverage(update) > 0 || (this.#payloads.request(update) && (update.method !== "POST" || !separate)),
      )
      .sort((left, right) => coverage(right) - coverage(left));
    // A POST to the object's own path that makes it is an upsert, and to send it again destroys nothing.
    const upsert =
      !separate && isItem(item) && create.method === "POST" && this.#payloads.request(create)
        ? create
        : undefined;
    const patch = at("PATCH", item);
    return ordinary ?? upsert ?? (patch && this.#payloads.takesJsonPatch(patch) ? patch : undefined);
  }

  /** Whether a POST to a path with no items makes the one object there, or sets its value. */
  #makesOrSets({ create, read, delete: remove }: Lifecycle): boolean {
    if (!read || !this.#payloads.response(read)) return false;
    const [sent, returned] = [
      this.#sentNames(create),
      this.#payloads.fields(this.#payloads.response(read)?.type),
    ];
    const mirrors =
      sent.length > 0 && sent.every((name) => returned.some(({ wireName }) => wireName === name));
    return remove !== undefined || (mirrors && saysItDoes(create, SETTING));
  }

  #isCollection(read: Operation, write: Operation): boolean {
    if (this.#operations.at("DELETE", `${read.route.key}/{}`)) return true;
    if (!responseList(this.#payloads, read)) return false;
    // A PUT of just what the GET gives sets the list as a whole.
    const [sent, given] = [this.#payloads.request(write)?.type, this.#payloads.response(read)?.type];
    const mirrors = itemsOf(given)
      ? itemsOf(sent) !== undefined
      : this.#payloads
          .fields(sent)
          .some(({ wireName }) => itemsOf(this.#payloads.field(given, wireName)?.type));
    return (write.method === "POST" && !saysItDoes(write, SETTING)) || !mirrors;
  }

  #bodyFault(operation: Operation): string | undefined {
    const body = this.#payloads.request(operation);
    if (!body) return undefined;
    if (!isSpoken(body.mediaType)) return `Its body is ${body.mediaType}, not JSON or a form.`;
    const parts = body.mediaType.startsWith("multipart") ? this.#payloads.fields(body.type) : [];
    if (parts.some(({ type }) => isBinary(itemsOf(type) ?? type))) return "It uploads a file.";
    const bulk = operation.method === "POST" && itemsOf(body.type) && !hasKind(body.type, "object");
    return bulk ? "Its body is a list, so it acts on several objects at once." : undefined;
  }

  #sentNames(operation: Operation): string[] {
    const declared = this.#payloads.fields(this.#payloads.request(operation)?.type);
    // Only a body with one field can be an envelope, and only then does the response matter.
    const sent =
      declared.length === 1 &&
      requestObject(this.#payloads, operation, responseObject(this.#payloads, operation));
    return (sent ? this.#payloads.fields(sent.type) : declared).map(({ wireName }) => wireName);
  }

  #returnedNames(operation: Operation): ReadonlySet<string> {
    let names = this.#returned.get(operation);
    if (!names) {
      const fields = this.#payloads.fields(responseObject(this.#payloads, operation).type);
      this.#returned.set(operation, (names = new Set(fields.map(({ wireName }) => wireName))));
    }
    return names;
  }
}
