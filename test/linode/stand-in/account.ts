import { recorded } from "../recordings";
import { example } from "./contract";

export class Refusal extends Error {
  constructor(status, ...errors) {
    super(JSON.stringify(errors));
    Object.assign(this, { status, errors });
  }
}

export const notFound = () =>
  new Refusal(404, ...recorded("GET", "/lke/clusters/{}/pools/{}", 404)[0].answer.errors);

const EMPTY = { string: "", integer: 0, number: 0, boolean: false, array: [], object: {} };

/** The fields of a new object that no request set: as recorded, and failing that as documented. */
function defaults(template, schema) {
  const fields = {};
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    const empty = field.nullable ? null : EMPTY[field.type];
    fields[name] = field.readOnly ? example(field) : (field.default ?? empty);
  }
  const creations = recorded("POST", template);
  if (creations.length === 0) return structuredClone(fields);
  const shown = Object.keys(creations[0].answer).map((name) => {
    const untouched = creations.find(({ body, answer }) => name in answer && !(name in body));
    return [name, untouched ? untouched.answer[name] : fields[name]];
  });
  return structuredClone(Object.fromEntries(shown));
}

/** The objects of one Linode account, by their paths. */
export class Account {
  objects = new Map();
  sharedIps = new Map();
  #collections = new Map();
  #jobs = new Map();
  #lastId = 1000;

  constructor(contract) {
    this.contract = contract;
  }

  nextId = () => ++this.#lastId;

  /** What a create answers: the defaults, under the fields of the body that the API shows again. */
  draft(template, body, itemTemplate = `${template}/{}`) {
    const { response: documented } = this.contract.operation("GET", itemTemplate);
    // 4.176.0 describes one user as a list of them.
    const response = documented.items ?? documented;
    const object = defaults(template, response);
    for (const [name, value] of Object.entries(body)) {
      if (name in object || name in (response.properties ?? {})) object[name] = structuredClone(value);
    }
    return "id" in object ? { ...object, id: this.nextId() } : object;
  }

  add(collection, key, object) {
    const path = `${collection}/${key}`;
    this.objects.set(path, object);
    this.#collections.set(path, collection);
    return path;
  }

  get(path) {
    if (!this.objects.has(path)) throw notFound();
    return this.objects.get(path);
  }

  list(collection) {
    return [...this.objects]
      .filter(([path]) => this.#collections.get(path) === collection)
      .map(([, each]) => each);
  }

  /** Removes an object and everything below it. */
  remove(path) {
    for (const each of this.objects.keys()) {
      if (each === path || each.startsWith(`${path}/`)) this.objects.delete(each);
    }
  }

  /** Starts a job on an object. Requests are the clock: the next one finds it unfinished, and ends it. */
  later(path, job) {
    this.#jobs.set(path, [...(this.#jobs.get(path) ?? []), job]);
  }

  /** Ends the jobs of an object, and says whether it had any. */
  finishJobs(path) {
    const jobs = this.#jobs.get(path) ?? [];
    this.#jobs.delete(path);
    for (const job of jobs) job();
    return jobs.length > 0;
  }
}
