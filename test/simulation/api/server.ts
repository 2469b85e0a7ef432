// One server of a mix: it routes requests to its store, and answers with the mix's quirks.
import { bodyOfJsonPatch, initialValues, Rejection, valuesAfter } from "./bodies";
import { updatableFields } from "./kinds";
import { complaintOf, enveloped, listOf, viewOf } from "./views";

const TASK_MS = 2500;

export class Server {
  #tasks = [];
  #mix;
  #clock;

  constructor(mix, store, clock) {
    [this.#mix, this.store, this.#clock] = [mix, store, clock];
    const singleton = mix.kinds.find((kind) => kind.singleton);
    // Each server's has a note of its own, since no client could tell two that are the same in every byte apart.
    if (singleton)
      store.create(singleton, undefined, { ...initialValues(singleton.fields), note: store.name });
  }

  /** Gives `{ status, json, headers }`. `by` is the operation on whose behalf the request was sent. */
  answer({ method, url, headers, body: text }, by) {
    this.finishTasks();
    const request = { method, path: url.pathname, query: url.searchParams, headers, text, by };
    request.body = text ? JSON.parse(text) : undefined;
    if (method === "GET") return this.#orRejection(request, () => this.#read(request));
    const write = () => this.#orRejection(request, () => this.#write(request));
    if (!this.#mix.has("tasks")) return write();
    const id = this.#tasks.push({ dueAt: this.#clock.now() + TASK_MS, write });
    return { status: 202, json: { task_id: id, status: "enqueued" } };
  }

  finishTasks() {
    for (const task of this.#tasks) if (task.dueAt <= this.#clock.now()) task.result ??= task.write();
  }

  #orRejection(request, work) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      return { status: error.status, json: { message: complaintOf(error.message, request, this.#mix.has) } };
    }
  }

  #route({ path }, time = Infinity) {
    const [first, key, below, childKey] = path.split("/").slice(1).map(decodeURIComponent);
    const { kinds } = this.#mix;
    const kind = kinds.find((each) => each.path.endsWith(`/${below ?? first}`));
    if (!kind) throw new Rejection(404, "no such route");
    const parent = kind.nested ? this.store.find(kinds[0], undefined, key, time) : undefined;
    if (kind.nested && !parent) throw new Rejection(404, "no such thing");
    const own = kind.nested ? childKey : key;
    const isCollection = own === undefined && !kind.singleton;
    const target = isCollection ? undefined : this.store.find(kind, parent, own, time);
    return { kind, parent, key: own, isCollection, target };
  }

  #read(request) {
    const { has, lagMs } = this.#mix;
    if (request.path.startsWith("/tasks/")) return this.#readTask(Number(request.path.split("/")[2]));
    const time = this.#clock.now() - lagMs;
    const { kind, parent, key, isCollection, target } = this.#route(request, time);
    if (isCollection) {
      const entries = this.store
        .all(kind, parent, time)
        .map((each) => ({ serial: each.serial, view: viewOf(each, each.valuesAt(time), has) }));
      if (!kind.item) return { status: 200, json: listOf(entries, request.query, has) };
      return { status: 200, json: enveloped({ rules: entries.map(({ view }) => view) }, has) };
    }
    if (has("listOnly") && !kind.singleton) throw new Rejection(405, "read the list");
    if (target) return this.#shown(200, target, target.valuesAt(time));
    if (has("goneIsNull")) return { status: 200, json: null };
    const wasHere = (each) => each.kind === kind && each.parent === parent && !each.alive;
    const deleted = this.store.objects.findLast(
      (each) => wasHere(each) && each.timeline.at(-1).at <= time && String(each.lastValues[kind.key]) === key,
    );
    if (!has("goneIsFlagged") || !deleted) throw new Rejection(404, "not found");
    return {
      status: 200,
      json: enveloped({ ...viewOf(deleted, deleted.lastValues, has), deleted: true }, has),
    };
  }

  #readTask(id) {
    if (!this.#tasks[id - 1]) throw new Rejection(404, "no such task");
    const { result } = this.#tasks[id - 1];
    if (!result) return { status: 200, json: { id, status: "processing" } };
    if (result.status >= 400) return { status: 200, json: { id, status: "failed", error: result.json } };
    return { status: 200, json: { id, status: "succeeded", resource_id: result.stored?.lastValues.id } };
  }

  #shown(status, stored, values = stored.values) {
    const { has } = this.#mix;
    const headers = has("etagLock") ? { etag: `"${values.version}"` } : {};
    return { status, headers, stored, json: enveloped(viewOf(stored, values, has), has) };
  }

  #write(request) {
    const { has } = this.#mix;
    const place = this.#route(request);
    const { kind, key, isCollection, target } = place;
    if (kind.item) return this.#writeItems(request, place);
    if (isCollection && request.method === "POST" && !kind.upserts) return this.#create(request, place);
    const isUpsert = kind.upserts && request.method === (has("putByName") ? "PUT" : "POST");
    if (isUpsert && !target) return this.#create({ ...request, body: { ...request.body, name: key } }, place);
    if (!target) throw new Rejection(404, "not found");
    if (has("etagLock") && request.headers.get("if-match") !== `"${target.version}"`) {
      throw new Rejection(request.headers.has("if-match") ? 412 : 428, "the ETag is not the latest");
    }
    return request.method === "DELETE"
      ? this.#delete(request, target)
      : this.#update(request, target, isUpsert);
  }

  #create({ body, by }, { kind, parent }) {
    const { has } = this.#mix;
    const values = valuesAfter(initialValues(kind.fields), body, {
      fields: kind.fields,
      has,
      creating: true,
    });
    const namesake = kind.uniqueNames && this.#named(kind, parent, values.name);
    if (!namesake) return this.#shown(201, this.store.create(kind, parent, values, by));
    if (kind.key === "name") throw new Rejection(409, "that name is taken");
    if (has("overwritesExisting")) this.store.write(namesake, { ...namesake.values, ...values }, by);
    return this.#shown(has("returnsExistingAs201") ? 201 : 200, namesake);
  }

  #update({ method, body, headers, by }, target, isUpsert) {
    const { has, update } = this.#mix;
    const { kind, parent, values: held } = target;
    if (!isUpsert && method !== update?.method) throw new Rejection(405, "no such method");
    if (!isUpsert && headers.get("content-type") !== update.contentType)
      throw new Rejection(415, "wrong type");
    if (has("versionLock") && body?.version !== target.version) throw new Rejection(409, "version conflict");
    const sent = has("jsonPatch") && !isUpsert ? bodyOfJsonPatch(held, body) : body;
    const fields = isUpsert ? kind.fields.filter(({ name }) => name !== "name") : updatableFields(kind, has);
    const whole = method === "PUT" || (method === "PATCH" && has("resettingPatch"));
    const values = valuesAfter(held, sent, { fields, has, whole });
    if (kind.uniqueNames && values.name !== held.name && this.#named(kind, parent, values.name)) {
      throw new Rejection(409, "that name is taken");
    }
    this.store.write(target, values, by);
    return this.#shown(200, target);
  }

  #delete({ by }, target) {
    const { kind } = target;
    if (!kind.deletable) throw new Rejection(405, "no such method");
    if (kind.singleton) this.store.reset(target, initialValues(kind.fields), by);
    else this.store.delete(target, by);
    return { status: 204 };
  }

  /** A PUT gives the whole list. A PATCH gives items to put in by name, or to take out. */
  #writeItems({ method, body, by }, { kind, parent }) {
    const { has } = this.#mix;
    if (method !== (has("mergedList") ? "PATCH" : "PUT")) throw new Rejection(405, "no such method");
    if (!Array.isArray(body?.rules)) throw new Rejection(400, "rules is required");
    const options = { fields: kind.fields, has, creating: true };
    const kept = body.rules
      .filter(({ change }) => change !== "remove")
      .map((item) => valuesAfter(initialValues(kind.fields), item, options));
    for (const held of this.store.all(kind, parent)) {
      const isNamedIn = (items) => items.some(({ name }) => name === held.values.name);
      if (!isNamedIn(kept) && (method === "PUT" || isNamedIn(body.rules))) this.store.delete(held, by);
    }
    for (const values of kept) {
      const held = this.#named(kind, parent, values.name);
      if (held) this.store.writeIfChanged(held, values, by);
      else this.store.create(kind, parent, values, by);
    }
    return { status: 204 };
  }

  #named(kind, parent, name) {
    return this.store.all(kind, parent).find(({ values }) => values.name === name);
  }
}
