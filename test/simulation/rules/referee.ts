// Watches every operation of the provider and every change on a server, and has the rules checked on them.
import { AsyncLocalStorage } from "node:async_hooks";
import { Claims } from "./claims";
import { Outcomes } from "./outcomes";
import { Ownership, WRITES } from "./ownership";
import { faultInPastedOverride } from "./pasting";
import { leakIn } from "./secrets";
import { RULES, title, Verdict } from "./verdict";

const current = new AsyncLocalStorage();

/** The operation on whose behalf the calling code runs. */
export const currentOperation = () => current.getStore();

export class Referee {
  verdict = new Verdict();
  claims = new Claims();
  ownership = new Ownership(this.verdict, this.claims);
  /** Those of the whole history. */
  warnings = [];
  #outcomes = new Outcomes(this);
  #inFlight = new Set();
  #clock;
  #run;

  constructor(mix, clock) {
    [this.mix, this.#clock] = [mix, clock];
  }

  get timeOfReads() {
    return this.#clock.now() - this.mix.lagMs;
  }

  /** `run` has the `store` that its url leads to, and collects `warnings`, `errors` and `planned` changes. */
  beginRun(run) {
    this.#run = run;
  }

  endRun(records) {
    for (const operation of this.#inFlight) {
      operation.crashed = true;
      if (WRITES.includes(operation.verb)) this.claims.noteCrash(operation);
    }
    this.#inFlight.clear();
    this.claims.keepOnly(records);
  }

  hear(message) {
    for (const listener of [this, this.#run, currentOperation()]) listener?.warnings.push(message);
    this.inspectText("a warning", message);
  }

  inspectText(place, text, operation = currentOperation()) {
    const leak = leakIn(text, operation?.toldSecrets ?? (() => ""));
    this.verdict.require(!leak, RULES.secret, `${leak} can be read in ${place}: ${text}`);
  }

  onChange = (change) => {
    const { type, object, by, withParent } = change;
    if (by && type === "create") this.ownership.checkCreate(object, by);
    else if (by && !withParent) this.ownership.checkWrite(type, object, by);
    for (const other of this.#inFlight) other.overlapped ||= other !== by && other.claim?.object === object;
    this.claims.noteChange(change, this.#run);
  };

  /**
   * `operation` has a `verb`, a `record`, the program's `resource`, and `toldSecrets()`. `work` gives `ok`, the
   * `plainText` that goes into the state, and where they apply `message`, `kept`, `gone`, `same` and `items`.
   */
  watch = async (operation, work) => {
    this.#begin(operation);
    const outcome = await current.run(operation, work);
    this.#inFlight.delete(operation);
    operation.succeeded = outcome.ok;
    this.inspectText("the state", outcome.plainText, operation);
    if (outcome.ok) this.#outcomes[operation.verb]?.(operation, outcome);
    else this.#onFailure(operation, outcome);
    return outcome;
  };

  #begin(operation) {
    const { verb, record } = operation;
    operation.run = this.#run;
    operation.claim = this.claims.of(record);
    if (verb !== "plan" && verb !== "diff") operation.claim?.passToTwinOn(this.#run.store);
    operation.startedAt = this.#clock.now();
    operation.warnings = [];
    operation.rivals = WRITES.includes(verb) ? this.ownership.rivalsOf(operation) : [];
    if (verb === "create" && record.kind.singleton) {
      // A singleton is always there, so to create one is to take it over.
      operation.claim = this.claims.open(record, this.#run.store.find(record.kind));
      operation.claim.wantedIn = this.#run;
    }
    operation.before = operation.claim?.object?.values;
    this.#inFlight.add(operation);
  }

  #onFailure(operation, { message, kept, bug }) {
    const { verb, record, resource, claim, made, wrote } = operation;
    this.#run.errors.push(`${title(operation)}: ${message}`);
    this.inspectText("an error", message, operation);
    const fault = bug ? bug.stack : faultInPastedOverride(this.mix, message);
    this.verdict.require(!fault, RULES.sound, `${fault}\n${message}`);
    if (verb === "update") Object.assign(claim.tried, resource.inputs);
    if (verb !== "create") return;
    if (!kept) return this.claims.close(record);
    const opened =
      claim ?? this.claims.open(record, made ?? wrote ?? this.ownership.formerObjectOf(operation));
    Object.assign(opened, { wantedIn: this.#run, neverRead: true, tried: { ...resource.inputs } });
  }
}
