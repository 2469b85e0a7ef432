import { identifier } from "../../model/identifiers.js";
import { settleNames, type NameClaim, type NameScope } from "../../model/name-claims.js";

/** Real kinds keep their names first, then the classes derived from them, then the types of fields. */
export const RANK = { kind: 0, helper: 1, type: 2 } as const;

/** A name made of words: joined as they are, or with underscores where that is taken. */
export class Name implements NameClaim {
  /** Final once its scope is settled. */
  value: string;
  readonly preferred: string;
  readonly words: readonly string[];
  readonly rank: number;
  /** What it names, in terms that no other name of its scope shares. */
  readonly subject: () => string;

  constructor(words: readonly string[], rank: number, subject: () => string) {
    this.words = words;
    this.rank = rank;
    this.subject = subject;
    this.value = this.preferred = identifier(words.join(""));
  }

  fallback(): { name: string; identity: string } {
    return {
      name: identifier(`${this.words[0]}_${this.words.slice(1).join("_")}`),
      identity: this.subject(),
    };
  }
}

/** Gives each name its value, and returns those that did not get the one they preferred. */
export function settle(names: readonly Name[], scope: NameScope): Name[] {
  const values = settleNames(names, scope);
  return names.filter((name, index) => (name.value = values[index] ?? "") !== name.preferred);
}
