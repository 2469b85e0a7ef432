// A resource that is a part of another object, on a real engine.
import { expect, test } from "vitest";
import { crud, object, operation, string } from "../rest/support";
import { collection } from "../rules/support";
import { withoutEngines } from "../support/downloads";
import { site, thing } from "./support/site";

const LIMITS = object({ tier: string });
const paths = {
  ...crud("/things", {
    body: object({ id: { ...string, readOnly: true }, name: string, limits: { ...LIMITS, readOnly: true } }),
  }),
  "/things/{id}/limits": { put: operation({ body: LIMITS, status: 204 }) },
};
const read = { request: "GET /things/{id}", unwrap: "limits" };
const overrides = { resources: { Limits: { create: "PUT /things/{id}/limits", read, adopt: true } } };

function serve(db, method, parts, body) {
  if (parts[2] !== "limits")
    return collection({ made: (made) => ({ ...made, limits: {} }) })(db, method, parts, body);
  db[parts[1]].limits = body;
  return [204];
}

test.skipIf(withoutEngines("tofu"))("a part is changed and removed, and its parent stays", async () => {
  const { tf, db, server } = await site(paths, serve, { overrides });
  const parent = thing('name = "a"');
  for (const tier of ["low", "high"]) {
    await tf.apply(
      `${parent}resource "acme_limits" "it" {\nthing_id = acme_thing.it.id\ntier = "${tier}"\n}`,
    );
    expect([db[1].limits, await tf.plan()]).toEqual([{ tier }, {}]);
  }
  await tf.apply(parent);
  expect(server.writes().map(({ method }) => method)).toEqual(["POST", "PUT", "PUT"]);
  await tf.destroy();
  expect(db).toEqual({});
});
