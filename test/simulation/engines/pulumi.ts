// A model of Pulumi's engine, after step_generator.go, step.go and deployment_executor.go in version 3.125.
import { PulumiProvider } from "./pulumi-provider";

/**
 * What a history needs of an engine: `records`, and `up`, `preview`, `refresh`, `destroy` and `list`, each of
 * which starts a provider and says whether it succeeded. A record has a `label` and a `kind`, and is `doomed`
 * while it waits for its delete. Every call to the provider goes through the run's `watch`.
 */
export class PulumiEngine {
  records = [];
  #start;

  constructor(api) {
    this.#start = (run) => new Deployment(this, new PulumiProvider(api, run), run.host.clock);
  }

  async up(run, program, { refresh = false } = {}) {
    const deployment = this.#start(run);
    return (!refresh || (await deployment.refresh())) && deployment.deploy(program);
  }

  preview = (run, program) => this.#start(run).deploy(program, { preview: true });
  refresh = (run) => this.#start(run).refresh();
  destroy = (run) => this.#start(run).deploy([]);
  list = async (run) => (await this.#start(run).provider.listThings()).ok;
}

class Deployment {
  #stack;
  #clock;
  #failed = false;
  #preview = false;
  /** The records that the program has asked for in this run. */
  #wanted = new Set();
  /** The engine plans one resource at a time, and runs the steps in parallel. */
  #planning = Promise.resolve();

  constructor(stack, provider, clock) {
    [this.#stack, this.provider, this.#clock] = [stack, provider, clock];
  }

  async refresh() {
    const readable = this.#stack.records.filter((record) => !record.pendingReplacement);
    await Promise.all(readable.map((record) => this.#refreshOne(record)));
    return !this.#failed;
  }

  async #refreshOne(record) {
    const read = await this.provider.refresh(record);
    if (!this.#succeeded(read)) return;
    if (read.gone) return this.#drop(record);
    const { inputs: oldInputs } = record;
    Object.assign(record, { id: read.id || record.id, inputs: read.inputs, outputs: read.outputs });
    record.initErrors = false;
    this.#succeeded(await this.provider.diff(record, oldInputs));
  }

  async deploy(program, { preview = false } = {}) {
    this.#preview = preview;
    const results = new Map();
    for (const resource of program)
      results.set(resource.label, this.#register(resource, results.get(resource.parent)));
    await Promise.all(results.values());
    if (this.#failed || preview) return !this.#failed;

    const unwanted = this.#stack.records.filter((record) => record.doomed || !this.#wanted.has(record));
    for (const nested of [true, false]) {
      const batch = this.#failed ? [] : unwanted.filter(({ kind }) => !!kind.nested === nested);
      await Promise.all(batch.map(async (record) => (await this.#delete(record)) && this.#drop(record)));
    }
    return !this.#failed;
  }

  /** Gives the resource's record as its dependants see it, or nothing if the run has failed. */
  async #register(resource, parentResult) {
    const parent = await parentResult;
    await this.#clock.sleep(
      this.#clock.random() < 0.8 ? this.#clock.random() * 5 : this.#clock.random() * 300,
    );
    if (this.#failed) return undefined;
    const inputs = { ...resource.inputs, ...(parent && this.provider.parentInput(resource.kind, parent)) };
    const planned = this.#planning.then(() => this.#failed || this.#plan(resource, inputs));
    this.#planning = planned;
    const step = await planned;
    return this.#failed ? undefined : step();
  }

  async #plan(resource, given) {
    const { label, kind, alias, importId } = resource;
    const current = (name) => this.#stack.records.find((each) => each.label === name && !each.doomed);
    const old = [current(label), current(alias)].find(
      (each) => each?.kind === kind && !this.#wanted.has(each),
    );
    const fresh = { label, kind, parent: resource.parent };
    if (old) this.#wanted.add(old);
    if (importId && (old?.importId ?? old?.id) !== importId)
      return () => this.#import(resource, given, fresh, old);

    const checked = await this.provider.check(fresh, given);
    if (!this.#succeeded(checked)) return undefined;
    const { inputs } = checked;
    const create = () => this.#create(resource, inputs, fresh, old);
    if (!old || old.pendingReplacement) return create;

    if (!this.#preview) this.#relabel(old, label);
    const diff = await this.provider.diff(old, inputs, resource);
    if (!this.#succeeded(diff)) return undefined;
    if (diff.same) return () => this.#save(old, { inputs, importId: undefined, parent: resource.parent });
    if (!diff.replaces) return () => this.#update(resource, inputs, old);
    // "Previously-imported resources that still specify an ID may not be replaced".
    if (importId && !this.#preview) return this.#succeeded({ ok: false });
    if (!this.#succeeded(await this.provider.check(fresh, given))) return undefined;
    if (this.#preview || !(resource.deleteBeforeReplace ?? diff.deleteBeforeReplace)) return create;

    const condemned = [...(await this.#replacedWith(old)), old];
    return async () => {
      for (const record of condemned) {
        if (this.#failed || !(await this.#delete(record))) return undefined;
        if (record.doomed) this.#drop(record);
        record.pendingReplacement = true;
      }
      return this.#failed ? undefined : create();
    };
  }

  /** The children that an unknown parent would replace, which go before a parent that is deleted first. */
  async #replacedWith(parent) {
    const replaced = [];
    for (const child of this.#stack.records.filter((each) => each.parent === parent.label)) {
      const diff = await this.provider.diff(child, {
        ...child.inputs,
        ...this.provider.parentInput(child.kind),
      });
      if (this.#succeeded(diff) && diff.replaces) replaced.push(child);
    }
    return replaced;
  }

  async #create(resource, inputs, record, old) {
    const result = await this.provider.create(record, inputs, { resource, preview: this.#preview });
    if (!this.#succeeded(result) && !result.kept) return undefined;
    Object.assign(record, { id: result.id, inputs, outputs: result.outputs, initErrors: !result.ok });
    return this.#add(record, old);
  }

  async #update(resource, inputs, record) {
    const result = await this.provider.update(record, inputs, { resource, preview: this.#preview });
    if (!this.#succeeded(result) && !result.kept) return undefined;
    const { outputs } = result;
    return this.#save(record, {
      inputs,
      outputs,
      initErrors: !result.ok,
      importId: undefined,
      parent: resource.parent,
    });
  }

  async #import(resource, given, record, old) {
    const read = await this.provider.lookUp(record, resource);
    if (!this.#succeeded({ ok: read.ok && !read.gone })) return undefined;
    const { importId } = resource;
    Object.assign(record, { id: read.id || importId, importId, inputs: read.inputs, outputs: read.outputs });
    const checked = await this.provider.check(record, given);
    if (!this.#succeeded(checked)) return undefined;
    const diff = await this.provider.diff(record, checked.inputs);
    if (!this.#succeeded({ ok: diff.ok && (diff.same || this.#preview) })) return undefined;
    record.inputs = checked.inputs;
    if (!this.#preview) await this.provider.adopt(record, resource);
    return this.#add(record, old);
  }

  async #delete(record) {
    return record.pendingReplacement || this.#succeeded(await this.provider.delete(record));
  }

  #add(record, replaced) {
    if (this.#preview) return record;
    if (replaced?.pendingReplacement) this.#drop(replaced);
    else if (replaced) replaced.doomed = true;
    this.#stack.records.push(record);
    this.#wanted.add(record);
    return record;
  }

  #save(record, changes) {
    return Object.assign(this.#preview ? { ...record } : record, changes);
  }

  #relabel(record, label) {
    for (const child of this.#stack.records) if (child.parent === record.label) child.parent = label;
    record.label = label;
  }

  #drop(record) {
    this.#stack.records = this.#stack.records.filter((each) => each !== record);
  }

  /** After a failure the steps in flight finish, and no other starts. */
  #succeeded({ ok }) {
    this.#failed ||= !ok;
    return ok;
  }
}
