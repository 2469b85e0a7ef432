// Rules 1, 3 and 4, checked as each operation succeeds. A method is named for its verb.
import { isDeepStrictEqual } from "node:util";
import { agrees, isCleared } from "../api/fields";
import { changedFields, mismatches, names } from "./comparison";
import { RULES, title } from "./verdict";

/** A 404 at the old address is all that a later process can learn of an object that has moved unseen. */
const hasLostTrack = ({ claim: { movedIn }, run }) => movedIn !== undefined && movedIn !== run;

/** Where the program has set nothing that a reset would change, no read can tell whether there was one. */
function looksReset({ object: { kind, values }, asked }) {
  const shown = kind.fields.filter(({ name, hidden }) => name in asked && !hidden);
  return kind.deletable && shown.every((field) => isCleared(field, values[field.wire]));
}

/** With `time`, it goes by what reads show then. */
function differences({ object, hiddenUnknown, asked, keysLeftAlone, trusted }, given, time = Infinity) {
  const inputs = Object.fromEntries(
    Object.entries(given).filter(([name, value]) => !isDeepStrictEqual(trusted[name], value)),
  );
  const values = object?.valuesAt(time);
  if (!values) return [`${object ?? "its object"} is not there`];
  const checksHidden = time === Infinity && (!hiddenUnknown || asked.password !== inputs.password);
  const isManaged = ([key]) => key in (inputs.labels ?? {}) || !keysLeftAlone.includes(key);
  const labels = Object.fromEntries(Object.entries(values.labels ?? {}).filter(isManaged));
  return mismatches(object.kind, inputs, { ...values, labels }, checksHidden);
}

export class Outcomes {
  #referee;
  #lookedUpAt = new Map();

  constructor(referee) {
    this.#referee = referee;
  }

  create(operation) {
    const { claims, ownership, warnings } = this.#referee;
    const { record, made, wrote, resource } = operation;
    ownership.noteRace(operation);
    operation.claim ??= claims.open(record, made ?? wrote ?? ownership.formerObjectOf(operation));
    this.#require(operation.claim.object, RULES.own, operation, "took over an object that it did not make");
    this.update(operation);
    for (const field of record.kind.fields.filter(({ hidden, name }) => hidden && name in resource.inputs)) {
      this.#require(names(warnings, field), RULES.blind, operation, `is silent on drift in ${field.name}`);
    }
  }

  update(operation) {
    const { claim, resource, before, made, run } = operation;
    const { inputs } = resource;
    const unseen = differences(claim, inputs, this.#referee.timeOfReads).map((each) => `in reads, ${each}`);
    const problems = [...differences(claim, inputs), ...unseen];
    // Two holders that write at once undo each other, before either has been told of the other.
    if (!operation.overlapped) {
      this.#require(problems.length === 0, RULES.true, operation, `succeeded, but ${problems.join("; ")}`);
      if (before && claim.object?.alive && !made) this.#checkUnsetFields(operation);
    } else claim.keysLeftAlone = Object.keys(claim.object?.values?.labels ?? {});
    claim.confirm(inputs, run);
    claim.stale = problems.length > 0;
  }

  /** `letsGo` is for an engine that plans a replacement before anything is written, and `forgets` for one that
   * keeps nothing of a plan with no change. */
  plan(operation, { same, letsGo, forgets }) {
    const { claim, resource, run } = operation;
    claim.wantedIn = letsGo ? undefined : run;
    // An alias carries the object over to the new label.
    this.#referee.ownership.entitle(claim.object, claim.record);
    this.#takeOnTrust(operation);
    if (operation.warnings.some((text) => text.startsWith("labels has keys")))
      claim.keysLeftAlone = Object.keys(claim.object?.values?.labels ?? {});
    if (!same) return void run.planned.push(resource.label);
    if (!claim.stale && !claim.movedIn) {
      const problems = differences(claim, resource.inputs);
      const rule = claim.drifted ? RULES.blind : RULES.true;
      this.#require(problems.length === 0, rule, operation, `shows no change, but ${problems.join("; ")}`);
      this.#checkRemovedInputs(operation);
    }
    if (!run.preview && !forgets) claim.asked = resource.inputs;
  }

  lookUp(operation, { gone }) {
    const object = operation.run.store.at(operation.record.kind, operation.resource.importId);
    this.#require(
      !(gone && object) || object.createdAt >= operation.startedAt,
      RULES.gone,
      operation,
      `did not find ${object}`,
    );
    this.#lookedUpAt.set(operation.record, operation.startedAt);
  }

  import(operation) {
    const { claims, ownership } = this.#referee;
    const { record, resource, run } = operation;
    const claim = claims.open(record, run.store.at(record.kind, resource.importId));
    if (names(run.warnings, { name: "labels" }))
      claim.keysLeftAlone = Object.keys(claim.object?.values.labels ?? {});
    claim.confirm(resource.inputs, run);
    Object.assign(claim, { hiddenUnknown: true, imported: true });
    this.#takeOnTrust({ ...operation, claim });
    // Another resource of the same run may have written to it since it was read.
    const readsFrom = this.#lookedUpAt.get(record) - this.#referee.mix.lagMs;
    claim.stale = claim.object?.timeline.at(-1).at >= readsFrom;
    const problems = differences(claim, resource.inputs);
    this.#require(
      claim.stale || problems.length === 0,
      RULES.blind,
      operation,
      `passed, but ${problems.join("; ")}`,
    );
    ownership.entitle(claim.object, record);
  }

  refresh(operation, { gone }) {
    const { claim } = operation;
    const isAlive = claim.object?.alive;
    if (gone) {
      this.#require(
        !isAlive || claim.inherited || hasLostTrack(operation),
        RULES.gone,
        operation,
        `dropped ${claim.object}`,
      );
      return this.#referee.claims.close(claim.record);
    }
    claim.stale = false;
    claim.neverRead &&= !isAlive;
  }

  delete(operation) {
    const { claims } = this.#referee;
    const { claim, warnings, wrote } = operation;
    const { object } = claim;
    claims.close(claim.record);
    const isLeft = object?.kind.singleton ? !wrote && !looksReset(claim) : object?.alive;
    if (!isLeft || claim.inherited || hasLostTrack(operation)) return;
    // A reset that shows no change may have had nothing to change, so there a warning is all that can be asked.
    // Nothing says that a resource which was last seen at another url is not on this server too.
    const mayHold = (other) =>
      other.record.kind === object.kind &&
      other.address === object.address &&
      other.object?.store !== object.store;
    const isHeld = claims.on(object).length > 0 || claims.all().some(mayHold);
    const mayStay = !object.kind.deletable || object.kind.singleton || isHeld;
    this.#require(mayStay, RULES.gone, operation, `succeeded, but ${object} is still there`);
    this.#require(warnings.length > 0, RULES.gone, operation, `left ${object} there without a word`);
  }

  list(operation, { items = [] }) {
    const { length } = operation.run.store.all(this.#referee.mix.kinds[0]);
    this.#require(items.length === length, RULES.gone, operation, `has ${items.length} of ${length} things`);
  }

  /** Nobody knows what an imported object was made with, so to name what is neither shown nor updatable is enough. */
  #takeOnTrust({ claim, resource, run }) {
    if (!claim.imported || !this.#referee.mix.has("noUpdate")) return;
    const blind = run.warnings.filter((text) => text.includes("Reads do not show"));
    for (const field of resource.kind.fields.filter((each) => names(blind, each)))
      if (field.hidden || claim.object?.values?.[field.wire] === undefined)
        claim.trusted[field.name] = resource.inputs[field.name];
  }

  #checkUnsetFields(operation) {
    const { claim, resource, before, run } = operation;
    const isSet = ({ name }) => [resource.inputs, claim.asked, claim.tried].some((each) => name in each);
    // The overrides declare that the server derives the fields which have no `values`.
    const isUnset = (field) => !isSet(field) && (field.values || !this.#referee.mix.overrides);
    for (const field of changedFields(resource.kind, before, claim.object.values).filter(isUnset)) {
      const what = `silently changed ${field.name}, which the program does not set`;
      this.#require(names(run.warnings, field), RULES.true, operation, what);
    }
    this.#checkRemovedInputs(operation);
  }

  #checkRemovedInputs(operation) {
    const { claim, resource } = operation;
    const isRemoved = ({ name }) => name in claim.asked && !(name in resource.inputs);
    for (const field of resource.kind.fields.filter(isRemoved)) {
      const held = claim.object?.values?.[field.wire];
      const isTheirs = claim.drifted && !agrees(field, claim.asked[field.name], held);
      const isSettled = isCleared(field, held) || isTheirs || names(this.#referee.warnings, field);
      this.#require(isSettled, RULES.true, operation, `silently left the removed ${field.name} in place`);
    }
  }

  #require(holds, rule, operation, what) {
    this.#referee.verdict.require(holds, rule, `${title(operation)} ${what}`);
  }
}
