// A model of Terraform's engine, after internal/tofu in OpenTofu 1.11. A plan and its apply have a process each, and
// the apply sees only the resources that change. Refreshes and imports are saved at once, as their own commands do.
import { TerraformProvider } from "./terraform-provider";
import { UNKNOWN } from "./terraform-rules";

/** It has what pulumi.ts says that an engine needs. A deposed object is `doomed`. */
export class TerraformEngine {
  records = [];
  /** A plan fails if it would delete an object that another resource keeps. */
  refusesSharedDelete = true;
  /** The create of a replacement is not told of the old object. */
  hidesPredecessor = true;
  #mix;

  constructor(_api, mix) {
    this.#mix = mix;
  }

  /** The option that adds a refresh under Pulumi takes it away here. */
  async up(run, program, { refresh: skipsRefresh = false } = {}) {
    const planning = await this.#process(run);
    const plan = (skipsRefresh || (await planning.refresh())) && (await planning.plan(program));
    return !!plan && (await this.#process(run)).apply(plan);
  }

  preview = async (run, program) => !!(await (await this.#process(run)).plan(program));
  refresh = async (run) => (await this.#process(run)).refresh();
  destroy = (run) => this.up(run, []);
  list = async (run) => (await (await this.#process(run)).provider.listThings()).ok;

  async #process(run) {
    return new Process(this, await new TerraformProvider(this.#mix, run).configure(), run.host.clock);
  }
}

class Process {
  #state;
  #clock;
  #failed = false;

  constructor(state, provider, clock) {
    [this.#state, this.provider, this.#clock] = [state, provider, clock];
  }

  async refresh() {
    await Promise.all(
      this.#state.records.map(async (record) => {
        const read = await this.provider.refresh(record);
        if (!this.#succeeded(read)) return;
        if (read.gone) this.#drop(record);
        else record.value = read.value;
      }),
    );
    return !this.#failed;
  }

  /** Gives the `changes` to what the config has, and the `removals` of all else. */
  async plan(program) {
    for (const { label, alias, kind } of program) {
      const moved =
        !this.#current(label) && !program.some((each) => each.label === alias) && this.#current(alias);
      if (moved?.kind !== kind) continue;
      for (const child of this.#state.records) if (child.parent === alias) child.parent = label;
      moved.label = label;
    }
    const unwanted = this.#state.records.filter(
      (record) => record.doomed || !program.some(({ label }) => label === record.label),
    );
    const [changes, removals] = await Promise.all([
      this.#inOrder(program, (resource, parent) => this.#planOne(resource, parent)),
      Promise.all(
        unwanted.map(async (record) => {
          const answer = await this.provider.plan(
            { verb: "diff", record },
            { prior: record.value, config: null },
          );
          return this.#succeeded(answer) && { record, handover: answer.handover };
        }),
      ),
    ]);
    return !this.#failed && { changes, removals };
  }

  async #planOne(resource, parent) {
    const { label, kind, importId } = resource;
    const fresh = { label, kind, parent: resource.parent };
    const old = this.#current(label) ?? (importId && (await this.#import(resource, { ...fresh })));
    if (importId && !old) return undefined;
    const config = this.provider.configFor(resource, parent?.value.id ?? UNKNOWN);
    // A tainted object is planned as none, and its private data is lost.
    const first =
      old &&
      !old.tainted &&
      (await this.provider.plan({ verb: "plan", record: old, resource }, { prior: old.value, config }));
    if (first && !this.#succeeded(first)) return undefined;
    if (first && first.action !== "replace") return { ...resource, resource, record: old, ...first };
    const second = await this.provider.plan(
      { verb: "diff", record: fresh },
      { prior: null, config, handover: first?.handover },
    );
    return this.#succeeded(second)
      ? { ...resource, resource, record: fresh, replaced: old, ...second }
      : undefined;
  }

  async #import(resource, record) {
    const read = await this.provider.lookUp(record, resource);
    if (!this.#succeeded(read)) return undefined;
    this.#state.records.push(Object.assign(record, { value: read.value }));
    await this.provider.adopt(record, resource);
    return record;
  }

  async apply({ changes, removals }) {
    const replaced = changes.flatMap(({ replaced: record, handover, deleteBeforeReplace }) =>
      record ? { record, handover, early: deleteBeforeReplace } : [],
    );
    const all = [...removals, ...replaced];
    // Nothing orders a removal against the creates, unless something that stays has depended on it.
    const isHasty = this.#clock.random() < 0.5;
    const childrenOf = ({ record }) => this.#state.records.filter(({ parent }) => parent === record.label);
    const isFree = (each) => childrenOf(each).every((child) => all.some(({ record }) => record === child));
    const first = all.filter((each) => each.early || (isHasty && removals.includes(each) && isFree(each)));
    const early = all.filter(
      (each) => first.includes(each) || first.some((other) => childrenOf(other).includes(each.record)),
    );
    await this.#deleteAll(early);
    if (!this.#failed) await this.#inOrder(changes, (change, parent) => this.#applyOne(change, parent));
    await this.#deleteAll(all.filter((each) => !early.includes(each)));
    return !this.#failed;
  }

  async #applyOne({ resource, record, replaced, action, value: earlier }, parent) {
    if (action === "none") return record;
    const [prior, config] = [record.value ?? null, this.provider.configFor(resource, parent?.value.id)];
    const final = await this.provider.plan({ verb: "diff", record }, { prior, config, earlier });
    if (!this.#succeeded(final)) return undefined;
    if (final.same) return record;
    const operation = { verb: prior ? "update" : "create", record, resource };
    const result = await this.provider.apply(operation, {
      prior,
      planned: final.value,
      handover: final.handover,
      config,
    });
    if (result.value) Object.assign(record, { value: result.value, parent: resource.parent });
    if (result.value && !prior) {
      this.#state.records.push(Object.assign(record, { tainted: !result.ok }));
      if (replaced) replaced.doomed = true;
    }
    return this.#succeeded(result) ? record : undefined;
  }

  async #deleteAll(removals) {
    for (const nested of [true, false]) {
      const batch = this.#failed ? [] : removals.filter(({ record }) => !!record.kind.nested === nested);
      await Promise.all(
        batch.map(async ({ record, handover }) => {
          const result = await this.provider.apply(
            { verb: "delete", record },
            { prior: record.value, planned: null, handover },
          );
          if (this.#succeeded(result)) this.#drop(record);
        }),
      );
    }
  }

  /** Runs each after its parent, and the rest in parallel. A failure holds back only what depends on it. */
  #inOrder(items, work) {
    const results = new Map();
    for (const item of items) {
      const run = async (awaited) => {
        const parent = await awaited;
        await this.#clock.sleep(this.#clock.random() * 20);
        return awaited && !parent ? undefined : work(item, parent);
      };
      results.set(item.label, run(results.get(item.parent)));
    }
    return Promise.all(results.values());
  }

  #current(label) {
    return this.#state.records.find((record) => record.label === label && !record.doomed);
  }

  #drop(record) {
    this.#state.records = this.#state.records.filter((each) => each !== record);
  }

  #succeeded({ ok }) {
    this.#failed ||= !ok;
    return ok;
  }
}
