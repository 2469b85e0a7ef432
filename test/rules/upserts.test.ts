// Rule 2 for a POST that overwrites the object with the same key: it has to be stopped before it is sent.
import { describe, expect, test } from "vitest";
import { reply } from "../provider/support/api-server";
import { crud, documentOf, integer, listOf, object, operation, restModel, string } from "../rest/support";
import { collection, refusalOf, site } from "./support";

const INPUTS = { name: string, team_id: string, tag: string, note: string };
const JOB = object({ id: { ...string, readOnly: true }, ...INPUTS });
const SAYS = "Makes a job. When one with the same\n`name` and team id already exists, it is updated.";
const THEIRS = { id: "7", name: "etl", team_id: "a", tag: "db", note: "theirs" };

const LOOKS = {
  list: (paths) => (paths["/jobs"].get = operation({ returns: listOf(JOB) })),
  search: (paths) =>
    (paths["/jobs/filter"] = {
      post: operation({ body: object({ offset: integer, limit: integer }), returns: listOf(JOB) }),
    }),
  byTag: (paths) => (paths["/jobs/tag/{value}"] = { get: operation({ returns: JOB }) }),
  elsewhere: (paths) => {
    paths["/lookup/{team}/{job}"] = { get: operation({ returns: JOB }) };
    paths["/lookup"] = { post: operation({ body: object({ named: string }), returns: listOf(JOB) }) };
  },
  none: () => {},
};

function jobs(look, description) {
  const body = object(INPUTS, { required: ["name", "team_id"] });
  const paths = crud("/jobs", { body, returns: JOB, status: 200, description });
  LOOKS[look](paths);
  return paths;
}

/** A server that upserts on `key`, and whose searches give two objects at a time. */
const upserting = (key) => (db, method, parts, body) => {
  const all = Object.values(db);
  const found = (job) => (job ? [200, job] : [404, { message: "not found" }]);
  if (parts[1] === "filter") return [200, all.slice(body.offset ?? 0).slice(0, 2)];
  if (parts[1] === "tag") return found(all.find(({ tag }) => tag === parts[2]));
  if (parts[0] === "lookup" && body) return [200, all.filter(({ name }) => name.includes(body.named))];
  if (parts[0] === "lookup")
    return found(all.find((job) => job.team_id === parts[1] && job.name === parts[2]));
  const same = (job) => key.length > 0 && key.every((name) => name in body && job[name] === body[name]);
  const known = method === "POST" && all.find(same);
  if (known) return [200, (db[known.id] = { ...body, id: known.id })];
  const [status, answer] = collection()(db, method, parts, body);
  return [status === 201 ? 200 : status, answer];
};

const crowd = () => ({
  ...Object.fromEntries(["1", "2", "3", "4"].map((id) => [id, { id, name: `job${id}`, team_id: "a" }])),
  7: { ...THEIRS },
});
const entry = (more) => ({ resources: { Job: { path: "/jobs", ...more } } });
const BOTH = ["name", "team_id"];

test.each([
  ["a list, where the document is silent", jobs("list"), BOTH],
  ["a list, where it tells", jobs("list", SAYS), BOTH],
  ["the last page of a search, where it is silent", jobs("search"), BOTH],
  ["the last page of a search, where it tells", jobs("search", SAYS), BOTH],
  ["a read by another input", jobs("byTag"), ["tag"]],
  ["a list, with `uniqueBy`", jobs("list"), ["tag"], entry({ uniqueBy: ["tag"] })],
  ["the read under `find`", jobs("elsewhere", SAYS), BOTH, entry({ find: "GET /lookup/{team_id}/{name}" })],
  [
    "the search under `find`",
    jobs("elsewhere", SAYS),
    BOTH,
    entry({ find: { request: "POST /lookup", body: { named: "$name" } } }),
  ],
])("somebody else's object is found in %s, and left as it is", async (_, paths, key, overrides) => {
  const { it, resource, db } = await site(paths, upserting(key), { overrides, db: crowd() });
  const refusal = await refusalOf(it.up({ name: "etl", teamId: "a", tag: "db" }));
  expect(refusal).toContain(
    `"7" already has this ${overrides?.resources.Job.find?.length ? "team_id and name" : key.join(" and ")}`,
  );
  expect(refusal).toContain('import: "7"');
  expect(db).toEqual(crowd());

  await resource({ name: "other" }).up({ name: "etl", teamId: "b", tag: "web" });
  await resource({ name: "untagged" }).up({ name: "et", teamId: "a" });
  expect([db[7], db[8].team_id, db[9].name]).toEqual([THEIRS, "b", "et"]);
});

test("a name in another case counts as taken", async () => {
  const { it } = await site(jobs("list"), upserting(BOTH), { db: crowd() });
  expect(await refusalOf(it.up({ name: "ETL", teamId: "a" }))).toContain('import: "7"');
});

test("an object that only the list still shows is no obstacle", async () => {
  const { it, server, db } = await site(jobs("list", SAYS), upserting(BOTH));
  server.once("GET", reply(200, [THEIRS]));
  await it.up({ name: "etl", teamId: "a" });
  expect(db[1].name).toBe("etl");
});

test.for([
  ["list", BOTH, 1],
  ["byTag", ["tag"], 0],
])("a gateway's 404 does not hide the object from the %s look", async ([look, key, passed]) => {
  let reads = 0;
  const page = [404, "<html>Not Found</html>", { "content-type": "text/html" }];
  const serve = (db, method, ...rest) =>
    method === "GET" && reads++ === passed ? page : upserting(key)(db, method, ...rest);
  const { it, db } = await site(jobs(look), serve, { db: crowd() });
  expect(await refusalOf(it.up({ name: "etl", teamId: "a", tag: "db" }))).toContain('import: "7"');
  expect(db).toEqual(crowd());
});

test("of two parallel creates with one key, the second writes nothing", async () => {
  const { it, resource, db } = await site(jobs("byTag"), upserting(["tag"]));
  const results = await Promise.allSettled([
    it.up({ name: "first", teamId: "a", tag: "db" }),
    resource({ name: "other", beside: it }).up({ name: "second", teamId: "a", tag: "db" }),
  ]);
  expect([results.map(({ status }) => status), db[1].name]).toEqual([["fulfilled", "rejected"], "first"]);
});

describe("a create that says it overwrites", () => {
  test("is not sent while nothing can look, until the override is pasted", async () => {
    const { it, server, paste, db } = await site(jobs("none", SAYS), upserting([]));
    const refusal = await refusalOf(it.up({ name: "etl", teamId: "a" }));
    expect([refusal, server.writes()]).toEqual([expect.stringContaining("`find`"), []]);
    paste(refusal);
    await it.up({ name: "etl", teamId: "a" });
    expect(db[1].name).toBe("etl");
  });

  test("is not sent when the look is denied", async () => {
    const { it, server, db } = await site(jobs("list", SAYS), upserting(BOTH), { db: crowd() });
    server.once("GET", reply(403, { message: "not for you" }));
    expect(await refusalOf(it.up({ name: "etl", teamId: "a" }))).toContain("not for you");
    expect(db).toEqual(crowd());
  });

  test.each([
    ["Create or update a job", true],
    ["Upserts a job.", true],
    ["If the job exists it will be overwritten.", true],
    ["If the job exists, it is not updated.", undefined],
    ["If the job exists, an error is raised. It can be updated later.", undefined],
  ])("is told from %j", (description, overwrites) => {
    const [job] = restModel(documentOf(jobs("list", description))).resources;
    expect(job.binding.existing.overwrites).toBe(overwrites);
  });
});

describe("where names may repeat", () => {
  test("a stack may use its own name again", async () => {
    const { it, resource, db } = await site(jobs("list"), upserting([]));
    await it.up({ name: "etl", teamId: "a" });
    it.restart();
    await resource({ name: "second", beside: it }).up({ name: "etl", teamId: "a" });
    expect(Object.keys(db)).toEqual(["1", "2"]);
  });

  test("a list that shows repeats lets the create through", async () => {
    const twins = { ...crowd(), 5: { id: "5", name: "job1", team_id: "a" } };
    const { it, db } = await site(jobs("list"), upserting([]), { db: twins });
    await it.up({ name: "etl", teamId: "a" });
    expect([db[7], db[8].name]).toEqual([THEIRS, "etl"]);
  });

  test("the override that the refusal prints lets it through", async () => {
    const { it, db, paste } = await site(jobs("list"), upserting([]), { db: crowd() });
    paste(await refusalOf(it.up({ name: "etl", teamId: "a" })));
    await it.up({ name: "etl", teamId: "a" });
    expect([db[7], db[8].name]).toEqual([THEIRS, "etl"]);
  });
});

test.each([
  [{ find: "DELETE /jobs/{id}" }, "must change nothing"],
  [{ find: "POST /jobs" }, "must change nothing"],
  [{ uniqueBy: ["nme"] }, "nme"],
  [{ uniqueBy: ["name"], existing: "never" }, "has no use"],
])("the entry %j is refused", (more, message) => {
  expect(() => restModel(documentOf(jobs("list")), { overrides: entry(more) })).toThrow(message);
});
