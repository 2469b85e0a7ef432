import * as pulumi from "@pulumi/pulumi";
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { withoutShared } from "../support/paths";
import { FUNCTIONS, RESOURCES, ROOT_PASSWORD } from "./catalogue";
import { deployment, loadPackage, revealed, stackOn } from "./deployment";
import { descriptionOf, VERSIONS } from "./documents";

/** Checks the parts of `actual` that `part` names. A pattern stands for text, and a list is whole. */
function expectPart(actual, part, where) {
  if (part instanceof RegExp) return expect.soft(actual ?? "", where).toMatch(part);
  if (!(part instanceof Object)) return expect.soft(actual, where).toBe(part);
  if (Array.isArray(part)) expect.soft(actual?.length, `${where}.length`).toBe(part.length);
  for (const [key, each] of Object.entries(part)) expectPart(actual?.[key], each, `${where}.${key}`);
}

function declareAll(sdk, { withExtras, importing }) {
  const made = {};
  for (const [name, { args, extras }] of Object.entries(RESOURCES)) {
    if (!sdk[name] || (importing && !importing[name])) continue;
    made[name] = new sdk[name](
      name,
      { ...args(made), ...(withExtras && extras) },
      { import: importing?.[name] },
    );
  }
  return made;
}

describe.skipIf(withoutShared || withoutEngines("pulumi")).each(VERSIONS)(
  "the package from Linode %s on the stand-in (needs ../shared)",
  (version) => {
    test("creates, reads, imports, updates and deletes every resource, and answers every function", async () => {
      const linodePackage = await loadPackage(version);
      const { sdk } = linodePackage;
      const { linode, stack } = await deployment(linodePackage);
      const resources = Object.keys(sdk).filter((name) =>
        sdk[name].__pulumiType?.startsWith("linode:index/"),
      );
      const functions = Object.keys(sdk).filter((name) => /^get.*(?<!Output)$/.test(name));
      expect(Object.keys(RESOURCES)).toEqual(expect.arrayContaining(resources));
      expect(Object.keys(FUNCTIONS)).toEqual(expect.arrayContaining(functions));

      const full = () => void declareAll(sdk, { withExtras: true });
      expect(Object.keys((await stack.up(full)).changes).toSorted()).toEqual(resources.toSorted());
      await stack.refresh();
      const state = revealed(await stack.resources());
      for (const name of resources) {
        const { extras, shows } = RESOURCES[name];
        expectPart({ ...state[name].outputs, id: state[name].id }, { ...extras, ...shows }, name);
      }
      for (const secret of [ROOT_PASSWORD, "a private key", state.Token.outputs.token, "secret-of-key"]) {
        expect(stack.stateText()).not.toContain(secret);
      }

      const calls = Object.fromEntries(functions.map((name) => [name, FUNCTIONS[name](state)]));
      const { changes, outputs } = await stack.up(() => {
        full();
        return Object.fromEntries(
          functions.map((name) => [name, pulumi.unsecret(sdk[`${name}Output`](calls[name][0]))]),
        );
      });
      expect(changes).toEqual({});
      for (const name of functions) expectPart(outputs[name], calls[name][1], name);

      // Everything that can be read can be imported by a program that says what it is.
      const importing = Object.fromEntries(
        descriptionOf(linodePackage.folder)
          .resources.filter(({ read }) => read)
          .map(({ name, id }) => {
            const parents = id.slice(0, -1).map(({ field }) => state[name].outputs[field]);
            return [name, [...parents, state[name].id].join()];
          }),
      );
      const heir = await stackOn(linodePackage, linode);
      linode.takeWrites();
      await heir.up(() => void declareAll(sdk, { withExtras: true, importing }));
      expect(Object.keys(await heir.resources()).toSorted()).toEqual(Object.keys(importing).toSorted());
      expect(linode.takeWrites()).toEqual([]);

      // Whatever is sent to clear an input must be valid, and must leave nothing more to do.
      const bare = () => void declareAll(sdk, { withExtras: false });
      expect(new Set(Object.values((await stack.up(bare)).changes))).toEqual(new Set(["update"]));
      await stack.refresh();
      expect((await stack.preview(bare)).changes).toEqual({});

      await stack.destroy();
      expect([...linode.account.objects.keys()]).toEqual([]);
    });
  },
);
