import type { RestApi } from "../../../model/rest-api.js";
import { fieldsOf, isEmpty, member, type Fields } from "../values/value.js";

/** The provider's settings, and where each came from. */
export class Settings {
  /** Each from the provider's arguments or the stack's config, else the environment, else its default. */
  readonly values: Fields;
  readonly #given: Fields;
  readonly #chosen: Fields;

  constructor({ settings }: RestApi, given: Fields, env: NodeJS.ProcessEnv) {
    this.#given = given;
    this.#chosen = fieldsOf(
      settings.map(({ name, env: variables = [] }) => [
        name,
        [member(given, name), ...variables.map((variable) => env[variable])].find((value) => !isEmpty(value)),
      ]),
    );
    this.values = fieldsOf(
      settings.map(({ name, default: fallback }) => [
        name,
        member(this.#chosen, name) ?? (fallback || undefined),
      ]),
    );
  }

  text(name: string): string | undefined {
    return member(this.values, name)?.toString();
  }

  /** By the program or the stack, and not by the environment. */
  isGiven(name: string): boolean {
    return !isEmpty(member(this.#given, name));
  }

  isDefault(name: string): boolean {
    return member(this.#chosen, name) === undefined;
  }
}
