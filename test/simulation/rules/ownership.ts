// Rule 2, checked as each change reaches a server.
import { RULES, title } from "./verdict";

export const WRITES = ["create", "update", "delete"];

export class Ownership {
  /** The labels of the resources that made or imported each object. */
  #owners = new Map();
  #madeBy = new Map();
  #verdict;
  #claims;

  constructor(verdict, claims) {
    [this.#verdict, this.#claims] = [verdict, claims];
  }

  entitle(object, { label }) {
    this.#owners.set(object, new Set(this.#owners.get(object)).add(label));
  }

  /** An object that this resource made or imported earlier, and that its create may therefore take up again. */
  formerObjectOf({ record: { kind, label }, resource, run }) {
    const isIt = (each) => each.kind === kind && each.values?.name === resource.inputs.name;
    return run.store.objects.findLast((each) => isIt(each) && this.#owners.get(each)?.has(label));
  }

  /** Of two parallel creates that are both told "201" for one object, nothing says which made it. One must fail. */
  noteRace({ verb, made, record, resource, run }) {
    if (verb !== "create" || made) return;
    const isIt = (each) => each.kind === record.kind && each.values?.name === resource.inputs.name;
    const maker = this.#madeBy.get(run.store.objects.findLast(isIt));
    if (maker?.run === run && !maker.succeeded && record.kind.key !== "name") this.#verdict.abandon();
  }

  /** A provider learns of other resources only as the engine shows them, so a holder counts from then on. */
  rivalsOf({ verb, record, run }) {
    const isItself = (other) => other === record || (verb === "create" && other.label === record.label);
    const holds = (claim) => claim.wantedIn === run && !claim.inherited && !claim.record.doomed;
    return this.#claims.all().filter((claim) => holds(claim) && !isItself(claim.record));
  }

  checkCreate(object, by) {
    // An upsert that finds its object gone has no way to say "only if it is there".
    const isRecreation = by.verb === "update" && by.claim.address === object.address;
    this.#verdict.require(by.verb === "create" || isRecreation, RULES.own, `${title(by)} made ${object}`);
    this.#verdict.require(!by.made?.alive, RULES.true, `${title(by)} made both ${by.made} and ${object}`);
    by.made = object;
    this.#madeBy.set(object, by);
    // A task may make the object after its create has failed and been saved.
    const claim = this.#claims.of(by.record);
    if (claim) Object.assign(claim, { object, address: object.address });
    if (by.record) this.entitle(object, by.record);
  }

  checkWrite(type, object, by) {
    const deed = `${title(by)} ${type === "delete" ? "deleted" : "wrote to"} ${object}`;
    this.noteRace(by);
    const isOwn = by.claim?.object === object || this.#owners.get(object)?.has(by.record?.label);
    const rival = by.rivals.find((claim) => claim.object === object && this.#claims.of(claim.record));
    this.#verdict.require(WRITES.includes(by.verb), RULES.own, deed);
    this.#verdict.require(isOwn, RULES.own, `${deed}, which it neither created nor imported`);
    this.#verdict.require(!rival, RULES.own, `${deed}, which ${rival?.record.label} holds`);
    by.wrote = object;
  }
}
