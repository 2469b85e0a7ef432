// Drives a Plugin in this process through the calls that the engine would make, for one resource.
import { PartialFailure, Plugin } from "../../../generator/runtime/rest/pulumi/plugin";
import { functionToken, resourceToken } from "../../../generator/runtime/rest/pulumi/tokens";

const SECRET = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };

/** A value as Pulumi wraps a secret. */
export const secret = (value) => ({ ...SECRET, value });

/** Pauses pass at once, and count as time all the same. */
export function hurriedClock() {
  let skipped = 0;
  return {
    now: () => Date.now() + skipped,
    sleep: async (ms) => void (skipped += ms),
    random: () => 0,
  };
}

export class Deployment {
  /** `{ id, inputs, outputs }`, as the stack would hold it. */
  saved;
  warnings = [];

  /** `beside` is another deployment, whose process this one shares. */
  constructor(api, config, { type = api.resources[0]?.name ?? "", name = "it", env = {}, beside } = {}) {
    this.urn = `urn:pulumi:dev::test::${resourceToken(api.name, type)}::${name}`;
    this.api = api;
    this.clock = beside?.clock ?? hurriedClock();
    this.ledger = beside?.ledger ?? new Map();
    if (beside) this.warnings = beside.warnings;
    /** Starts another process, as the next run does. */
    this.restart = (more = {}) => {
      const warn = (_, message) => this.warnings.push(message);
      this.plugin = new Plugin(this.api, { warn, ledger: this.ledger, clock: this.clock });
      this.plugin.configure({ ...config, ...more }, env);
      return this;
    };
    if (beside) this.plugin = beside.plugin;
    else this.restart();
  }

  /** The outputs without the provider's notes. */
  get outputs() {
    return Object.fromEntries(Object.entries(this.saved.outputs).filter(([key]) => !key.startsWith("__")));
  }

  /** The diff, as `{ propertyPath: "add" | "delete" | "update" | "replace" }`. */
  async diff(given, options = {}) {
    const request = { ...this.#revision(this.#checked(given)), ...options };
    const { changes } = await this.#shown(() => this.plugin.diff(request));
    return Object.fromEntries(
      changes.flatMap(({ replaces, paths }) =>
        paths.map(({ property, kind }) => [property, replaces ? "replace" : kind]),
      ),
    );
  }

  preview(given) {
    const inputs = this.#checked(given);
    return this.#shown(() =>
      this.saved
        ? this.plugin.update({ ...this.#revision(inputs), preview: true })
        : this.plugin.create({ urn: this.urn, inputs, preview: true }),
    );
  }

  /** Creates or updates. `options` may hold `timeout` and `ignoreChanges`. */
  async up(given, options = {}) {
    const inputs = this.#checked(given);
    const { urn, saved } = this;
    if (saved && Object.keys(await this.diff(given, options)).length === 0 && !saved.failed) {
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

  async invoke(name, args = {}) {
    const token = functionToken(this.urn.split("::")[2].split(":")[0], name);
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
