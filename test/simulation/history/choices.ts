// Picks the steps of a history, looking at the world so that most of them apply.
import { REJECTED_SIZE } from "../api/fields";
import { FAULTS } from "../api/network";
import { SECRET_NOTE } from "../rules/secrets";

const WEIGHTS = {
  add: 5,
  set: 10,
  unset: 3,
  rename: 3,
  remove: 3,
  relabel: 3,
  importAgain: 2,
  import: 3,
  drift: 5,
  deleteElsewhere: 2,
  createElsewhere: 2,
  recreateElsewhere: 2,
  url: 2,
  reject: 1,
  list: 1,
  destroy: 1,
};
const NAMES = ["alpha", "beta", "gamma", "delta"];

export class Chooser {
  #world;
  #random;
  #labels = 0;
  /** Some histories have no faults, so that they get far. */
  #faultOdds;

  constructor(world, random) {
    [this.#world, this.#random] = [world, random];
    this.#faultOdds = random.pick([0, 0.2, 0.45]);
  }

  /** Each step must be taken before the next is asked for. */
  *steps() {
    const random = this.#random;
    if (this.#world.kinds[0]?.name !== "Thing") return;
    for (let count = random.pick([1, 1, 2, 2, 3]); count > 0; count--) yield* this.#changes.add();
    yield this.#run("up");
    for (let rounds = random.pick([1, 1, 1, 2, 2, 2, 3, 4]); rounds > 0; rounds--) {
      yield* this.#repairs();
      do {
        const resource = random.pick(this.#world.program);
        yield* this.#changes[resource ? random.weighted(WEIGHTS) : "add"](resource);
      } while (random.chance(0.35));
      const isStale = this.#world.referee.claims.all().some(({ stale }) => stale);
      if (random.chance(isStale ? 0.6 : 0.15)) yield this.#run("refresh");
      if (random.chance(0.1)) yield this.#run("preview");
      yield { ...this.#run("up"), ...(random.chance(0.1) && { refresh: true }) };
      if (random.chance(0.2)) yield this.#run("up");
    }
    yield this.#run("destroy");
    if (this.#world.engine.records.length > 0) yield { do: "destroy" };
  }

  /** A user soon takes back what keeps every run from succeeding. */
  *#repairs() {
    const { program, store } = this.#world;
    if (program.some(({ importId }) => importId) && this.#random.chance(0.7)) yield { do: "dropImports" };
    if (store.name === "second" && this.#random.chance(0.6)) yield { do: "url", to: "first", vouched: true };
    for (const { label, inputs } of program) {
      if (inputs.size === REJECTED_SIZE) yield { do: "set", label, field: "size", value: 2 };
      else if (!this.#world.claimOf(label) && this.#random.chance(0.3)) yield { do: "remove", label };
    }
  }

  #run(command) {
    const random = this.#random;
    const step = { do: command, ...(random.chance(0.3) && { elsewhere: true }) };
    if (!random.chance(this.#faultOdds)) return step;
    const kind = random.pick([...Object.keys(FAULTS), "crashAfter", "lostAnswer", "lostAnswer"]);
    const writes = (command === "up" || command === "destroy") && random.chance(0.5);
    const [at, times] = [random.below(writes ? 2 : random.pick([2, 8])), random.pick([1, 1, 3, 1000])];
    return { ...step, fault: { kind, at, times, ...(writes && { writes }) } };
  }

  #newLabel = () => `r${++this.#labels}`;

  #valueOf({ name, values }) {
    return name === "note" && this.#random.chance(0.15) ? SECRET_NOTE : this.#random.pick(values);
  }

  /** The fields of a quirk are picked more often than those that every mix has. */
  #fieldOf({ fields }, isWanted) {
    const wanted = fields.filter(isWanted);
    return this.#random.pick(wanted.flatMap((field) => Array(field.quirks ? 3 : 1).fill(field)));
  }

  #freeName() {
    const free = NAMES.filter((name) => !this.#world.program.some(({ inputs }) => inputs.name === name));
    return this.#random.pick(free.length > 0 && this.#random.chance(0.85) ? free : NAMES);
  }

  #placeForNew() {
    const { kinds, program } = this.#world;
    const parent = this.#random.pick(program.filter(({ kind }) => kind.name === "Thing"))?.label;
    const isTaken = (kind) => kind.singleton && program.some((each) => each.kind === kind);
    const isPossible = (kind) => (parent || !kind.nested) && (!isTaken(kind) || this.#random.chance(0.15));
    const kind = this.#random.pick([...kinds, kinds.at(-1)].filter(isPossible));
    return kind ? { kind, ...(kind.nested && { parent }) } : { kind: kinds[0] };
  }

  #changes = {
    add: () => {
      const { kind, ...place } = this.#placeForNew();
      const fields = kind.fields.filter(
        ({ values, quirks }) => values && this.#random.chance(quirks ? 0.7 : 0.35),
      );
      const inputs = Object.fromEntries(fields.map((field) => [field.name, this.#valueOf(field)]));
      if (!kind.singleton) inputs.name = this.#freeName();
      const options = this.#random.chance(0.2) && { deleteBeforeReplace: true };
      return [{ do: "add", label: this.#newLabel(), kind: kind.name, ...place, inputs, ...options }];
    },
    set: ({ label, kind }) => {
      const field = this.#fieldOf(kind, ({ values, name }) => values && name !== "name");
      return [{ do: "set", label, field: field.name, value: this.#valueOf(field) }];
    },
    unset: ({ label, kind, inputs }) => {
      const field = this.#fieldOf(kind, ({ name, required }) => name in inputs && !required);
      return field ? [{ do: "unset", label, field: field.name }] : [];
    },
    rename: ({ label }) => [{ do: "set", label, field: "name", value: this.#freeName() }],
    reject: ({ label }) => [{ do: "set", label, field: "size", value: REJECTED_SIZE }],
    remove: ({ label }) => [{ do: "remove", label }],
    relabel: ({ label }) => [
      { do: "relabel", label, to: this.#newLabel(), aliased: this.#random.chance(0.3) },
    ],
    importAgain: ({ label }) => [{ do: "importAgain", label }],
    import: () => {
      const object = this.#random.pick(this.#world.store.objects.filter(({ alive }) => alive));
      if (!object) return [];
      const { kind, values } = object;
      const fields = kind.fields
        .filter((field) => field.values && this.#random.chance(0.4))
        .map(({ name }) => name);
      const holder = this.#world.program.find(({ label }) => this.#world.objectOf(label) === object);
      const step = { do: "import", label: this.#newLabel(), kind: kind.name, name: values.name, fields };
      return holder && this.#random.chance(0.8) ? [{ do: "remove", label: holder.label }, step] : [step];
    },
    drift: ({ label, kind, inputs }) => {
      const isSet = this.#random.chance(0.7);
      const field = this.#fieldOf(kind, ({ name, foreign }) => foreign && name in inputs === isSet);
      return field ? [{ do: "drift", label, field: field.name }] : [];
    },
    deleteElsewhere: ({ label }) => [{ do: "deleteElsewhere", label }],
    recreateElsewhere: ({ label }) => [{ do: "recreateElsewhere", label }],
    createElsewhere: () => {
      const { kind, ...place } = this.#placeForNew();
      const name = this.#freeName();
      const theirs = { do: "createElsewhere", kind: kind.name, ...place, name };
      const ours = { do: "add", label: this.#newLabel(), kind: kind.name, ...place, inputs: { name } };
      return this.#random.chance(0.5) ? [theirs, ours] : [theirs];
    },
    url: () => {
      const to = this.#random.pick(["second", "second", "firstElsewhere", "first"]);
      return [{ do: "url", to, [to === "second" ? "twins" : "vouched"]: this.#random.chance(0.65) }];
    },
    list: () => [this.#run("list")],
    destroy: () => [this.#run("destroy")],
  };
}
