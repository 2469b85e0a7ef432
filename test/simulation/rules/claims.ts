// Which object each record of the state stands for, worked out from what the servers saw and never from the
// provider's own notes.

import { isDeepStrictEqual } from "node:util";

export class Claim {
  /** The inputs of the last operation that succeeded. */
  asked = {};
  /** The inputs of those that have failed since. */
  tried = {};
  /** Keys of the map that may be the server's own: an import named them, or they appeared during a write. */
  keysLeftAlone = [];
  imported = false;
  /** Inputs that reads do not show, and that the provider has said it takes on trust. */
  trusted = {};
  /** Its create failed, perhaps before any answer showed the object. */
  neverRead = false;
  /** Something happened that no call was told of, so only a refresh can reveal it. */
  stale = false;
  /** Another writer may have set the field that reads never show. */
  hiddenUnknown = false;
  /** The run in which the provider was last shown that the program wants this record. */
  wantedIn;
  /** The run in which the object's address last changed, until an operation has followed it there. */
  movedIn;
  /** The object took the place of the record's own, and nothing on the wire says so. */
  inherited = false;
  /** The object was changed elsewhere since the last write. */
  drifted = false;

  constructor(record, object) {
    this.record = record;
    this.object = object;
    this.address = object?.address;
  }

  inherit(object) {
    Object.assign(this, { object, address: object.address });
    Object.assign(this, { inherited: true, stale: true, drifted: true, hiddenUnknown: true });
  }

  /** Another server's object with the same address and the same bytes, and no identity, cannot be told apart. */
  passToTwinOn(store) {
    const { object } = this;
    if (!object || object.store === store || object.kind.identified) return;
    const twin = store.at(object.kind, this.address);
    const shown = (values) => ({ ...values, version: 0, password: undefined });
    const isSame = ({ values }) => isDeepStrictEqual(shown(values), shown(twin.values));
    if (twin && object.timeline.some(isSame)) this.inherit(twin);
  }

  confirm(inputs, run) {
    this.keysLeftAlone = this.keysLeftAlone.filter((key) => !(key in (inputs.labels ?? {})));
    Object.assign(this, { asked: inputs, tried: {}, address: this.object?.address, wantedIn: run });
    Object.assign(this, { stale: false, drifted: false, neverRead: false, movedIn: undefined });
  }
}

export class Claims {
  #byRecord = new Map();

  of = (record) => this.#byRecord.get(record);
  all = () => [...this.#byRecord.values()];
  on = (object) => this.all().filter((claim) => claim.object === object);

  open(record, object) {
    this.#byRecord.set(record, new Claim(record, object));
    return this.of(record);
  }

  close(record) {
    this.#byRecord.delete(record);
  }

  keepOnly(records) {
    for (const record of this.#byRecord.keys()) if (!records.includes(record)) this.close(record);
  }

  noteChange({ type, object, before, by, withParent }, run) {
    if (type === "create") return this.#passOn(object, by);
    const setsHidden = before.password !== object.values?.password;
    for (const claim of this.on(object)) {
      // An engine takes no new state from a delete that fails, so a provider has nowhere to note that it acted.
      claim.stale ||= type === "delete" && !withParent;
      if (by?.record === claim.record) claim.hiddenUnknown &&= !setsHidden;
      // The stack knows that a child goes with a parent which it deletes itself.
      else if (!(by && withParent)) Object.assign(claim, { stale: true, drifted: true });
      if (by?.record !== claim.record) claim.hiddenUnknown ||= setsHidden;
      const isUntold = by?.record !== claim.record || by.crashed;
      if (isUntold && type !== "delete" && object.address !== claim.address)
        claim.movedIn = "a write that it was not told of";
    }
    for (const claim of this.all()) {
      if (claim.object?.parent === object && claim.object.address !== claim.address) claim.movedIn = run;
    }
  }

  /** A process that dies in the middle of a write leaves no word of it. */
  noteCrash({ record }) {
    const claim = this.of(record);
    if (!claim) return;
    Object.assign(claim, { stale: true, hiddenUnknown: true });
    if (claim.object?.address !== claim.address) claim.movedIn = "a run that crashed";
  }

  /** With no creation time or uuid to compare, a new object at the old address looks like the old one, edited. */
  #passOn(object, by) {
    for (const claim of this.all()) {
      const { object: old, record } = claim;
      const replaced = old
        ? old.kind === object.kind && old.store === object.store && claim.address === object.address
        : record.kind === object.kind &&
          object.kind.key === "name" &&
          claim.tried.name === object.values.name;
      if (!replaced || record === by?.record || (object.kind.identified && !claim.neverRead)) continue;
      // A name that the same run has moved away from is known to be free.
      if (old?.alive && by && claim.wantedIn === by.run) continue;
      claim.inherit(object);
    }
  }
}
