/** A seeded source of choices (xorshift128, so that near seeds share nothing after the warm-up). */
export class Random {
  #words;

  constructor(seed) {
    this.#words = [seed + 1, Math.imul(seed, 0x2c1b3c6d), 0x297a2d39, 0x6c078965];
    for (let round = 0; round < 24; round++) this.fraction();
  }

  fraction() {
    const [first, second, third, last] = this.#words;
    const mixed = first ^ (first << 11);
    const next = last ^ (last >>> 19) ^ mixed ^ (mixed >>> 8);
    this.#words = [second, third, last, next];
    return (Math.imul(next, 0x2545f491) >>> 0) / 2 ** 32;
  }

  below = (limit) => Math.floor(this.fraction() * limit);
  chance = (odds) => this.fraction() < odds;
  pick = (items) => items[this.below(items.length)];

  /** A key of `weights`, as often as its value says. */
  weighted(weights) {
    return this.pick(Object.entries(weights).flatMap(([key, weight]) => Array(weight).fill(key)));
  }
}
