/** Names for a file that its user will edit, where the first to ask keeps a name and later ones get a number. */
export class NumberedNames {
  readonly #next: Map<string, number>;
  readonly #separator: string;

  constructor(separator: string, reserved: readonly string[] = []) {
    this.#next = new Map(reserved.map((name) => [name, 2]));
    this.#separator = separator;
  }

  claim(wanted: string): string {
    let [name, number] = [wanted, this.#next.get(wanted) ?? 2];
    while (this.#next.has(name)) name = wanted + this.#separator + number++;
    this.#next.set(name, 2).set(wanted, number);
    return name;
  }
}
