// A real PowerDNS, from its published document.
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { withoutShared } from "../support/paths";
import { startPowerDns, withoutPowerDns } from "./support/powerdns";
import { addressesAt, POWERDNS_KINDS, recordsOf } from "./support/powerdns-kinds";
import { inferred, overridesOf, pasteUntilRight, scenario, testOverridesAreShort } from "./support/scenario";

const powerdns = { name: "powerdns", start: startPowerDns };
const skipped = withoutShared || withoutEngines("pulumi") || withoutPowerDns();

testOverridesAreShort("powerdns");

describe.skipIf(skipped)("PowerDNS with overrides (needs ../shared)", () => {
  const context = scenario({ ...powerdns, overrides: overridesOf("powerdns"), kinds: POWERDNS_KINDS });

  test("the server makes no security poll", async () => {
    const settings = await context.server.api("GET", "/servers/localhost/config");
    expect(settings.find(({ name }) => name === "security-poll-suffix").value).toBe("");
  });
});

describe.skipIf(skipped)("PowerDNS with no overrides (needs ../shared)", () => {
  const { zone, tsigKey } = inferred(POWERDNS_KINDS);
  // A zone's PATCH takes only its records, though the document gives it the same body as the PUT.
  const rejected = { zone: /No rrsets given[^]*PUT \/servers/ };
  // Nor does it say that reads leave out `nameservers`, which an import then finds missing.
  const fails = { update: rejected, repair: rejected, import: { zone: /do not match/ } };
  const context = scenario({ ...powerdns, kinds: { zone, tsigKey }, fails });

  test("the override that the refusal prints makes a zone's update right", async () => {
    const generated = await context.newPackage();
    const stack = await context.newStack({ zone }, generated);
    await stack.up();
    expect(await pasteUntilRight(generated, () => stack.up({ edited: true }))).toContain("PUT /servers");
    expect(await zone.read(context.server.api)).toMatchObject(zone.updated);
  });

  const rrset = (host, address) => ({
    name: `${host}.listed.test.`,
    type: "A",
    ttl: 300,
    changetype: "REPLACE",
    records: recordsOf(address),
  });

  test("records are only a list in their zone, and taking one out of it fails while it is served", async () => {
    const { api } = context.server;
    const generated = await context.newPackage();
    const [www, mail] = [rrset("www", "192.0.2.1"), rrset("mail", "192.0.2.2")];
    const inputs = { ...zone.inputs, name: "listed.test.", rrsets: [mail, www] };
    const stack = await context.newStack({ zone: { ...zone, inputs, edit: { rrsets: [www] } } }, generated);
    const live = ({ name }) => addressesAt("listed.test.", name).read(api);

    // The server gives the list in the other order.
    expect(await pasteUntilRight(generated, () => stack.up())).toContain("set: true");
    expect(await live(www)).toEqual({ ttl: 300, records: www.records });

    expect((await stack.up({ edited: true })).zone.error).toContain("rrsets still has");
    expect(await live(mail)).toEqual({ ttl: 300, records: mail.records });
    expect(await stack.preview({ edited: true })).toEqual({ zone: { op: "update" } });
  });
});
