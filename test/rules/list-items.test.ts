// Items of a parent's list as resources of their own.
import { expect, test } from "vitest";
import { crud, integer, listOf, object, string, THING } from "../rest/support";
import { collection, refusalOf, site } from "./support";

const RECORD = object({ name: string, type: string, ttl: integer, change: string });
const PATHS = crud("/zones", {
  item: "/zones/{zone_id}",
  body: object({ ...THING.properties, records: listOf(RECORD) }),
});
const ITEM = { itemOf: "/zones/{zone_id}", list: "records", id: ["name", "type"] };
const THEIRS = { name: "@", type: "SOA", ttl: 1, serial: 5 };

const isOther = (edit) => (record) => record.name !== edit.name || record.type !== edit.type;
const mergeItems = (zone, { records: [{ change, ...edit }] }) => ({
  ...zone,
  records: [...zone.records.filter(isOther(edit)), ...(change === "put" ? [edit] : [])],
});

test.each([
  ["is written whole", ITEM, undefined],
  ["merges items", { ...ITEM, merges: { put: { change: "put" }, remove: { change: "drop" } } }, mergeItems],
])(
  "items of a list that %s are made, changed, imported and deleted one by one",
  async (_, Record, change) => {
    const overrides = { defaults: { infer: [] }, resources: { Record } };
    const { it, resource, db } = await site(PATHS, collection({ change }), {
      overrides,
      db: { 1: { id: "1", name: "z", records: [THEIRS] } },
    });
    const record = (name, type, ttl = 60) => ({ zoneId: "1", name, type, ttl });
    const held = () => db[1].records.map(({ name, type, ttl }) => `${name} ${type} ${ttl}`).toSorted();
    const others = ["A", "TXT"].map((name) => resource({ name, beside: it }));

    await Promise.all([
      it.up(record("www", "A")),
      others[0].up(record("api", "A")),
      others[1].up(record("www", "TXT")),
    ]);
    await it.up(record("www", "A", 30));
    expect(held()).toEqual(["@ SOA 1", "api A 60", "www A 30", "www TXT 60"]);
    expect(await refusalOf(resource({ name: "clash" }).up(record("@", "SOA")))).toContain(
      'import: "1,@,SOA"',
    );

    const imported = resource({ name: "imported" });
    await imported.import("1,www,TXT");
    expect(await imported.diff(record("www", "TXT"))).toEqual({});
    db[1].records.find(({ name }) => name === "api").ttl = 5;
    await others[0].refresh();
    expect(await others[0].diff(record("api", "A"))).toEqual({ ttl: "update" });

    await Promise.all([it, ...others].map((each) => each.destroy()));
    expect(db[1]).toEqual({ id: "1", name: "z", records: [THEIRS] });
  },
);
