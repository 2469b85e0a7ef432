// What one server really holds, with each object's past, from which lagging reads are answered.
import { isDeepStrictEqual } from "node:util";
import { serverSecret } from "../rules/secrets";

export class StoredObject {
  /** `{ at, values }`, oldest first. The values are by wire name, and undefined once it is deleted. */
  timeline = [];
  version = 0;

  constructor(facts) {
    Object.assign(this, facts);
  }

  get values() {
    return this.timeline.at(-1).values;
  }

  get alive() {
    return this.values !== undefined;
  }

  get lastValues() {
    return this.timeline.findLast(({ values }) => values).values;
  }

  valuesAt(time) {
    return this.timeline.findLast(({ at }) => at <= time)?.values;
  }

  /** Parents first, as in an import id. */
  get address() {
    const own = this.kind.singleton ? "settings" : String(this.lastValues[this.kind.key]);
    return this.parent ? `${this.parent.address},${own}` : own;
  }

  toString() {
    return `${this.kind.name} ${this.address} on the ${this.store.name} server`;
  }
}

export class Store {
  objects = [];
  #lastSerial;
  #clock;
  #onChange;

  /** `onChange` hears of every change, with the operation on whose behalf it was made, if any. */
  constructor({ name, firstSerial, clock, onChange }) {
    [this.name, this.#lastSerial, this.#clock, this.#onChange] = [name, firstSerial, clock, onChange];
  }

  all(kind, parent?, time = Infinity) {
    return this.objects.filter((each) => each.kind === kind && each.parent === parent && each.valuesAt(time));
  }

  find(kind, parent, key, time = Infinity) {
    const matches = (each) => kind.singleton || String(each.valuesAt(time)[kind.key]) === key;
    return this.all(kind, parent, time).find(matches);
  }

  at(kind, address) {
    return this.objects.find((each) => each.kind === kind && each.alive && each.address === address);
  }

  create(kind, parent, given, by?) {
    const serial = ++this.#lastSerial;
    const made = new StoredObject({ store: this, kind, parent, serial, createdAt: this.#clock.now() });
    const key = { id: { id: serial }, api_key: { api_key: serverSecret(`Key${serial}`) } }[kind.key];
    this.objects.push(made);
    this.#record("create", made, { ...key, ...given }, { by });
    return made;
  }

  write(target, values, by?) {
    this.#record("write", target, values, { by });
  }

  /** For a list that is sent whole, where repeating an item is not a write to it. */
  writeIfChanged(target, values, by) {
    if (!isDeepStrictEqual({ ...target.values, version: 0 }, { ...values, version: 0 })) {
      this.write(target, values, by);
    }
  }

  reset(target, values, by) {
    this.#record("delete", target, values, { by });
  }

  delete(target, by?) {
    this.#record("delete", target, undefined, { by });
    for (const child of this.objects.filter((each) => each.parent === target && each.alive)) {
      this.#record("delete", child, undefined, { by, withParent: true });
    }
  }

  #record(type, target, values, cause) {
    const before = target.timeline.at(-1)?.values;
    target.timeline.push({
      at: this.#clock.now(),
      values: values && { ...values, version: ++target.version },
    });
    this.#onChange({ type, object: target, before, ...cause });
  }
}
