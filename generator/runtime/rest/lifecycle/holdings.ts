// What the resources of a stack know of each other. An engine tells a provider of one resource at a time.
import type { Ledger } from "./ledger.js";
import type { Claim } from "./state.js";

/** A resource that holds an object. `key` is the same for all that hold that object. */
export interface Holder {
  readonly key: string;
  /** The object's import id. */
  readonly id: string;
  readonly stack: string;
  readonly owner: string;
  readonly claim: Claim;
  /** It only means to write there, and may yet find the address taken. */
  readonly reserved?: boolean;
}

/** A change of one part of an address. */
export interface Move {
  readonly to: string;
  readonly at: number;
  /** Otherwise it was only asked for. */
  readonly confirmed: boolean;
}

/** The values by which a server may match a create with an object. */
export type Key = readonly (string | null | undefined)[];

/** The ids in a collection, each with the key of its object. */
export type Listing = ReadonlyMap<string, Key>;

export class Holdings {
  readonly #ledger: Ledger;
  /** The resources that the program of this run has, by owner. */
  readonly #byOwner = new Map<string, readonly Holder[]>();
  readonly #byKey = new Map<string, Set<Holder>>();
  readonly #moves = new Map<string, string | undefined>();
  /** The renames that this plan will make, by place. */
  readonly plannedMoves = new Map<string, string>();
  /** The keys of the objects that it will delete. */
  readonly plannedDeletes = new Set<string>();
  readonly #turns = new Map<string, Promise<unknown>>();
  readonly #listings = new Map<string, Promise<Listing | undefined>>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** What one owner holds: one object, and also a second address while it moves or is replaced. */
  heldBy(owner: string): readonly Holder[] {
    return this.#byOwner.get(owner) ?? [];
  }

  setHeld(owner: string, holders: readonly Holder[]): void {
    for (const holder of this.heldBy(owner)) this.#byKey.get(holder.key)?.delete(holder);
    this.#byOwner.set(owner, holders);
    for (const holder of holders)
      this.#byKey.set(holder.key, (this.#byKey.get(holder.key) ?? new Set()).add(holder));
  }

  holdersOf(key: string): Holder[] {
    return [...(this.#byKey.get(key) ?? [])];
  }

  /** Keeps a claim for runs that do not see the whole program. */
  record({ key, stack, owner, claim }: Holder): void {
    this.#ledger.set(`held ${stack} ${key}`, JSON.stringify({ owner, claim }));
  }

  recorded({ key, stack }: Holder): Pick<Holder, "owner" | "claim"> | undefined {
    return parsed(this.#ledger.get(`held ${stack} ${key}`));
  }

  release(holder: Holder): void {
    for (const { owner, claim } of this.holdersOf(holder.key)) {
      if (claim.id === holder.claim.id)
        this.setHeld(
          owner,
          this.heldBy(owner).filter(({ key }) => key !== holder.key),
        );
    }
    if (this.recorded(holder)?.claim.id === holder.claim.id)
      this.#ledger.delete(`held ${holder.stack} ${holder.key}`);
    // A server may give the id to the next object.
    this.#listings.clear();
  }

  moveFrom(place: string): Move | undefined {
    return parsed(this.#moves.has(place) ? this.#moves.get(place) : this.#ledger.get(`moved ${place}`));
  }

  setMove(place: string, move: Move | undefined): void {
    const text = move && JSON.stringify(move);
    this.#moves.set(place, text);
    if (text === undefined) this.#ledger.delete(`moved ${place}`);
    else this.#ledger.set(`moved ${place}`, text);
  }

  /** Runs `work` after all earlier work under the same key has ended. */
  inTurn<Result>(key: string | undefined, work: () => Promise<Result>): Promise<Result> {
    if (key === undefined) return work();
    const result = (this.#turns.get(key) ?? Promise.resolve()).then(work);
    this.#turns.set(
      key,
      result.catch(() => {}).then(() => {}),
    );
    return result;
  }

  /** The ids in a collection, read once for all the creates of a run. A failure is not kept. */
  idsIn(url: string, read: () => Promise<Listing | undefined>): Promise<Listing | undefined> {
    const ids = this.#listings.get(url) ?? read();
    this.#listings.set(url, ids);
    ids.catch(() => this.#listings.delete(url));
    return ids;
  }
}

function parsed<Note>(text: string | undefined): Note | undefined {
  try {
    return text === undefined ? undefined : (JSON.parse(text) as Note);
  } catch {
    return undefined;
  }
}
