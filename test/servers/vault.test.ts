// A real Vault, from the document that it serves.
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { inferred, overridesOf, pasteUntilRight, scenario, testOverridesAreShort } from "./support/scenario";
import { startVault } from "./support/vault";
import { VAULT_KINDS } from "./support/vault-kinds";

const vault = { name: "vault", start: startVault };
const skipped = withoutEngines("pulumi", "vault");

testOverridesAreShort("vault");

describe.skipIf(skipped)("Vault with overrides", () => {
  scenario({ ...vault, overrides: overridesOf("vault"), kinds: VAULT_KINDS });
});

describe.skipIf(skipped)("Vault with no overrides", () => {
  const kinds = inferred(VAULT_KINDS);
  // The document does not say that every read is inside "data", nor that a missing mount answers 400.
  const unwrap = /unwrap: "?data/;
  const enveloped = { policy: unwrap, user: unwrap, appRole: unwrap, pkiRole: unwrap };
  const writes = { ...enveloped, mount: /goneOn/, secret: /415[^]*contentType/ };
  const context = scenario({
    ...vault,
    kinds,
    fails: {
      up: { ...writes, secret: unwrap },
      update: writes,
      refresh: enveloped,
      repair: { ...writes, mount: /already exists/ },
      import: { ...enveloped, secret: /do not match/ },
    },
  });

  test("the overrides that its refusals print make a policy and a mount right", async () => {
    const { api } = context.server;
    const generated = await context.newPackage();
    const { policy, mount } = kinds;
    const stack = await context.newStack(
      {
        policy: { ...policy, inputs: { ...policy.inputs, name: "pasted" } },
        mount: { ...mount, inputs: { ...mount.inputs, path: "pasted" } },
      },
      generated,
    );
    const live = async () => ({
      policy: (await api("GET", "/sys/policies/acl/pasted"))?.data,
      mount: (await api("GET", "/sys/mounts")).data["pasted/"],
    });

    expect(await pasteUntilRight(generated, () => stack.up())).toContain("goneOn");
    const made = await live();
    expect(made).toMatchObject({ policy: policy.created, mount: mount.created });

    expect(await pasteUntilRight(generated, () => stack.up({ edited: true }))).toContain("/tune");
    expect(await live()).toMatchObject({
      policy: policy.updated,
      mount: { ...mount.updated, uuid: made.mount.uuid },
    });

    await pasteUntilRight(generated, () => stack.destroy(["policy", "mount"]));
    expect(await live()).toEqual({});
  });
});
