// Everything that one history has: two servers, a program, an engine with its state, and the referee.
import { ADDRESSES, exchangeFor } from "../api/network";
import { Server } from "../api/server";
import { Store } from "../api/store";
import { names } from "../rules/comparison";
import { isProgramInDoubt, isStateInDoubt } from "../rules/obstacles";
import { currentOperation, Referee } from "../rules/referee";
import { RULES } from "../rules/verdict";
import { VirtualClock } from "../virtual-clock";

const SETTLING_MS = 60_000;

export class World {
  /** Resources, parents first: `{ label, kind, inputs, parent, alias, importId, deleteBeforeReplace }`. */
  program = [];
  config = { url: ADDRESSES.first };
  hasUnexplainedMove = false;
  /** Steps, requests, warnings and errors, for a report. */
  log = [];
  tally = {};
  #clock = new VirtualClock();
  #ledger = new Map();
  #seed;

  constructor({ mix, engine, seed }) {
    [this.mix, this.engine, this.#seed] = [mix, engine, seed];
    this.referee = new Referee(mix, this.#clock);
    this.verdict = this.referee.verdict;
    const serverOf = (name, firstSerial) => {
      const store = new Store({ name, firstSerial, clock: this.#clock, onChange: this.referee.onChange });
      return new Server(mix, store, this.#clock);
    };
    [this.first, this.second] = [serverOf("first", 40), serverOf("second", 500)];
    this.settle();
  }

  #serverAt = (url) => (url === ADDRESSES.second ? this.second : this.first);

  get store() {
    return this.#serverAt(this.config.url).store;
  }

  /** The kinds that the generator has made resources of. */
  get kinds() {
    return this.mix.kinds.filter((kind) => this.mix.api.resources.some(({ name }) => name === kind.name));
  }

  resource = (label) => this.program.find((each) => each.label === label);
  objectOf = (label) => this.claimOf(label)?.object;

  claimOf(label) {
    const live = this.referee.claims.all().filter(({ record }) => !record.doomed);
    const { alias, kind } = this.resource(label) ?? {};
    const labelled = (name) => live.find(({ record }) => record.label === name && record.kind === kind);
    return labelled(label) ?? labelled(alias);
  }

  /** Lets every task end and every read catch up. */
  settle() {
    this.#clock.skip(SETTLING_MS);
    for (const server of [this.first, this.second]) server.finishTasks();
    this.#clock.skip(SETTLING_MS);
  }

  /** Runs one of the engine's commands in a new provider process. */
  async run({ do: command, fault, elsewhere, refresh }) {
    const plans = command === "up" || command === "preview";
    const mustSucceed = !fault && !(plans ? isProgramInDoubt(this) : isStateInDoubt(this));
    const run = await this.#start(command, { fault, elsewhere, refresh });
    this.verdict.require(
      run.ok || !mustSucceed,
      RULES.progress,
      `${command} failed: ${run.errors.join("\n")}`,
    );
    this.#count(`${command} ${run.ok ? (mustSucceed ? "had to succeed" : "succeeded") : "failed"}`);
    // A provider cannot know that reads are behind a write which an earlier process left unconfirmed.
    if (!run.ok) this.settle();
    if (command !== "up" || !run.ok || !mustSucceed || this.verdict.violation) return;

    this.log.push({ note: "(the preview that follows)" });
    const { ok, planned, warnings } = await this.#start("preview", {});
    this.verdict.require(ok && planned.length === 0, RULES.progress, `the next preview changes ${planned}`);
    const isSet = this.program.some(({ inputs }) => "password" in inputs);
    const isImported = this.program.some(({ importId }) => importId);
    const repeats = isSet && !isImported && warnings.filter((each) => !run.warnings.includes(each));
    this.verdict.require(
      !repeats || !names(repeats, { name: "password" }),
      RULES.blind,
      "a blind spot is named again",
    );
  }

  async #start(command, { fault, elsewhere, refresh }) {
    const { referee, engine } = this;
    const run = { store: this.store, preview: command === "preview", warnings: [], errors: [], planned: [] };
    const host = this.#host(fault, elsewhere ? new Map() : this.#ledger);
    // A creation time proves that an object is an old one only if it is further back than two clocks may differ.
    const goesByTime = this.mix.has("returnsExistingAs201") && !this.mix.overrides;
    this.#clock.skip(goesByTime ? 5 * SETTLING_MS : 200);
    referee.beginRun(run);
    const given = { host, config: this.config, watch: referee.watch };
    run.ok = await this.#clock.run(this.#seed, () => engine[command](given, this.program, { refresh }));
    referee.endRun(engine.records);
    this.log.push(...run.errors.map((error) => ({ note: `error in ${error}` })));
    return run;
  }

  #host(fault, notes) {
    const clock = this.#clock;
    const log = (entry) => this.log.push({ ...entry, at: clock.now() });
    return {
      clock,
      exchange: exchangeFor({ clock, serverAt: this.#serverAt, fault, log, currentOperation }),
      warn: (urn, message) => {
        log({ note: `warning for ${urn.split("::").at(-1)}: ${message}` });
        this.referee.hear(message);
      },
      ledger: {
        get: (key) => notes.get(key),
        delete: (key) => void notes.delete(key),
        set: (key, value) => {
          // Only a hash of the key reaches the disk.
          this.referee.inspectText("the ledger", value);
          notes.set(key, value);
        },
      },
    };
  }

  #count(event) {
    this.tally[event] = (this.tally[event] ?? 0) + 1;
  }
}
