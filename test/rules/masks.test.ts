// Rule 4 for fields that are not known to be secret, and that a server masks all the same.
import { expect, test } from "vitest";
import { crud, object, operation, string } from "../rest/support";
import { collection, refusalOf, site } from "./support";

const BODY = object({ id: { ...string, readOnly: true }, name: string, note: { ...string, nullable: true } });
const masking = (mask, change?) =>
  collection({
    change,
    shown: (held) => ({ ...held, note: held.note?.includes("sesame") ? mask : held.note }),
  });

test.each([
  ["sesame", "***"],
  ['{"key":"sesame"}', '{"key": "***"}'],
])("a value %s that reads show as %s is a blind spot, and no mismatch", async (note, mask) => {
  const { it, db } = await site(crud("/things", { body: BODY }), masking(mask));
  await it.up({ name: "a", note: "plain" });
  await it.up({ name: "a", note });
  expect(it.warnings).toEqual([expect.stringMatching(/Reads do not show note.*secret: true/s)]);
  await it.refresh();
  expect([db[1].note, it.outputs.note]).toEqual([note, note]);
});

test("a whole update neither sends a mask back nor leaves the value out unasked", async () => {
  const paths = crud("/things", { body: BODY, update: false });
  paths["/things/{id}"].put = operation({ body: BODY, returns: BODY });
  const { it, db, paste } = await site(paths, masking("***"));
  await it.up({ name: "a" });
  db[1].note = "sesame";
  paste(await refusalOf(it.up({ name: "b" })));
  expect(db[1].name).toBe("a");
  await it.up({ name: "b" });
  expect(db[1]).toMatchObject({ name: "b", note: "sesame" });
});

test("a removed input that reads still mask is named", async () => {
  const keeps = (old, body) => ({ ...old, ...body, note: body.note ?? old.note });
  const { it } = await site(crud("/things", { body: BODY }), masking("***", keeps));
  await it.up({ name: "a", note: "sesame" });
  await it.up({ name: "a" });
  expect(it.warnings.at(-1)).toContain("may have kept its value");
});
