export const RULES = {
  true: "1. Success is true",
  own: "2. Only our own objects are written or deleted",
  gone: "3. Gone needs evidence",
  blind: "4. Blind spots are said",
  secret: "5. No secret in plain text",
  progress: "Progress: what can succeed does",
  sound:
    "The provider throws no programming error, keeps its engine's rules, and prints only overrides that load",
};

export class Verdict {
  /** The first one: `{ rule, what }`. */
  violation;
  /** The history has come to where no provider could know the truth, and is judged no further. */
  abandoned = false;

  abandon() {
    this.abandoned = true;
  }

  require(holds, rule, what) {
    if (!holds && !this.abandoned) this.violation ??= { rule, what };
  }
}

export const title = ({ verb, record }) => (record ? `${verb} of ${record.label}` : verb);
