// Drives a Plugin in this process through the calls that the engine would make, for one resource.
import { PartialFailure, Plugin } from "../../../generator/runtime/rest/pulumi/plugin";

const SECRET = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };

/** A value as Pulumi wraps a secret. */
export const secret = (value) => ({ ...SECRET, value });

export class Deployment {
  /** `{ id, inputs, outputs }`, as the stack would hold it. */
  saved;
  warnings = [];

  constructor(api, config, { token = api.resources[0]?.token, env = {} } = {}) {
    this.plugin = new Plugin(api, (line) => this.warnings.push(line));
    this.plugin.configure(config, env);
    this.urn = `urn:pulumi:dev::test::${token}::it`;
  }

  /** The outputs without the provider's notes. */
  get outputs() {
    return Object.fromEntries(Object.entries(this.saved.outputs).filter(([key]) => !key.startsWith("__")));
  }

  /** The diff, as `{ propertyPath: "add" | "delete" | "update" | "replace" }`. */
  diff(given) {
    const { changes } = this.plugin.diff(this.#revision(this.#checked(given)));
    return Object.fromEntries(
      changes.flatMap(({ replaces, paths }) =>
        paths.map(({ property, kind }) => [property, replaces ? "replace" : kind]),
      ),
    );
  }

  preview(given) {
    const inputs = this.#checked(given);
    return this.saved
      ? this.plugin.update({ ...this.#revision(inputs), preview: true })
      : this.plugin.create({ urn: this.urn, inputs, preview: true });
  }

  /** Creates or updates. `options` may hold `timeout` and `ignoreChanges`. */
  async up(given, options = {}) {
    const inputs = this.#checked(given);
    const { urn, saved } = this;
    if (saved && !saved.failed && Object.keys(this.diff(given)).length === 0) {
      saved.inputs = inputs;
      return;
    }
    await this.#shown(async () => {
      try {
        const result = saved
          ? await this.plugin.update({ ...this.#revision(inputs), ...options })
          : await this.plugin.create({ urn, inputs, ...options });
        this.saved = { ...result, inputs };
      } catch (error) {
        if (error instanceof PartialFailure) this.saved = { ...error.saved, inputs, failed: true };
        throw error;
      }
    });
  }

  async refresh() {
    this.saved = await this.#shown(() => this.plugin.read({ urn: this.urn, ...this.saved }));
  }

  async import(id) {
    this.saved = await this.#shown(() => this.plugin.read({ urn: this.urn, id, outputs: {} }));
  }

  async destroy(options = {}) {
    await this.#shown(() => this.plugin.delete({ urn: this.urn, outputs: this.saved.outputs, ...options }));
    this.saved = undefined;
  }

  async invoke(token, args = {}) {
    const { result, problems } = await this.#shown(() => this.plugin.invoke(token, args));
    if (problems.length > 0) throw new Error(problems.map(({ reason }) => reason).join("\n"));
    return result;
  }

  #checked(given) {
    const { inputs, problems } = this.plugin.check(this.urn, given);
    if (problems.length > 0) throw new Error(problems.map(({ reason }) => reason).join("\n"));
    return inputs;
  }

  #revision(inputs) {
    return { urn: this.urn, outputs: this.saved.outputs, oldInputs: this.saved.inputs, inputs };
  }

  /** Throws what the user would read. */
  async #shown(work) {
    try {
      return await work();
    } catch (error) {
      throw new Error(this.plugin.describe(error));
    }
  }
}
