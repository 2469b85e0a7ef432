// A Pulumi stack of one resource for each kind, whose operations say how every single resource fared.
import { expect } from "vitest";
import { nameIn, pulumiStack } from "../../support/pulumi-engine";

const spellingsOf = (secret) => [secret, encodeURIComponent(secret), btoa(secret).replace(/=+$/, "")];

/**
 * An operation gives `{ name: outcome }`, where an outcome is `{ op }`, such as "update" or "same", or else
 * `{ error }`. None of `secrets`, a set that may grow, must be in what it prints or in the state file.
 */
export async function deployment({ name: provider, server, generated, kinds, secrets }) {
  const stack = await pulumiStack({
    plugins: { [provider]: generated.folder },
    config: { [`${provider}:url`]: server.url },
    env: { [`${provider.toUpperCase()}_TOKEN`]: server.token },
  });
  let printed = "";

  /** `ids` makes it a program of imports, in which a parent is plain text so that no import waits for another. */
  const program =
    ({ edited, ids }) =>
    () => {
      const made = {};
      for (const [name, { type, inputs, edit, parent = {}, importId = (id) => id }] of Object.entries(
        kinds,
      )) {
        const parents = Object.entries(parent).map(([input, kind]) => [input, ids?.[kind] ?? made[kind].id]);
        const args = { ...inputs, ...Object.fromEntries(parents), ...(edited && edit) };
        made[name] = new generated.sdk[type](name, args, ids && { import: importId(ids[name]) });
      }
    };

  /** One refusal can end a run before the engine has come to the other resources, which then get another run. */
  async function outcomesOf(run, names = Object.keys(kinds), targets = undefined) {
    const result = await run(targets?.map((name) => `**::${name}`)).catch((error) => error);
    const { changes, errors = {}, events, output = result.message } = result;
    if (!events) throw result;
    printed += output;
    const finished = events.flatMap(({ resOutputsEvent }) => resOutputsEvent?.metadata.urn ?? []).map(nameIn);
    const outcomes = {};
    for (const name of names) {
      if (errors[name]) outcomes[name] = { error: errors[name] };
      else if (finished.includes(name) || !(result instanceof Error))
        outcomes[name] = { op: changes[name] ?? "same" };
    }
    const left = names.filter((name) => !outcomes[name]);
    if (result instanceof Error && !names.some((name) => errors[name])) throw result;
    return left.length === 0 ? outcomes : { ...outcomes, ...(await outcomesOf(run, left, left)) };
  }

  const flagsFor = (targets = []) => targets.flatMap((target) => ["--target", target]);
  return {
    up: (options = {}) =>
      outcomesOf((target) => stack.up(program(options), { target, continueOnError: true })),
    preview: (options = {}) => outcomesOf((target) => stack.preview(program(options), { target })),
    refresh: (names) => outcomesOf((targets) => stack.refresh(...flagsFor(targets)), names),
    destroy: (names) =>
      outcomesOf((targets) => stack.destroy("--continue-on-error", ...flagsFor(targets)), names, names),
    /** The ids in the state, by name. */
    ids() {
      const { resources = [] } = JSON.parse(stack.stateText()).checkpoint.latest ?? {};
      return Object.fromEntries(resources.map(({ urn, id }) => [nameIn(urn), id]));
    },
    expectNoSecret() {
      const spellings = [server.token, ...secrets].flatMap(spellingsOf);
      expect(
        spellings.filter((secret) => printed.includes(secret)),
        "secrets in the output",
      ).toEqual([]);
      expect(
        spellings.filter((secret) => stack.stateText().includes(secret)),
        "secrets in the state",
      ).toEqual([]);
    },
  };
}
