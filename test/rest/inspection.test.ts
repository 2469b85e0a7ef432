import { expect, test } from "vitest";
import { inspection } from "../../generator/targets/pulumi-rest/inspection";
import { inspectionText } from "../../generator/targets/pulumi-rest/inspection-text";
import { crud, documentOf, listOf, object, operation, restModel, string } from "./support";

test("each fact says whether the document states it, the overrides do, or it is a guess", () => {
  const body = object({
    id: string,
    pin: { ...string, format: "password" },
    token: string,
    note: string,
    tags: { ...listOf(string), uniqueItems: true },
  });
  const overrides = {
    defaults: { lock: "etag" },
    resources: { Thing: { path: "/things", fields: { note: { secret: true } } } },
  };
  const report = inspection(restModel(documentOf(crud("/things", { body })), { overrides }));
  expect(report.resources.Thing).toMatchObject({
    create: { value: "POST /things", origin: "overrides", reason: "resources.Thing.path" },
    updateSends: { value: "the changes", origin: "guess" },
    lock: { value: "ETag", origin: "overrides", reason: "defaults.lock" },
    id: [{ origin: "guess", reason: "it best fits {id}" }],
    secrets: [
      { value: "note", origin: "overrides", reason: "resources.Thing.fields.note.secret" },
      { value: "pin", origin: "document" },
      { value: "token", origin: "guess" },
    ],
    sets: [{ value: "tags", origin: "document" }],
  });
  expect(report.provider.credentials[0].origin).toBe("guess");
  expect(inspectionText(report)).toMatch(/lock +ETag {2}\[overrides: defaults.lock\]/);
});

test("an id that comes from a task is said to", () => {
  const job = object({ id: string, thing_id: string, status: string });
  const paths = {
    ...crud("/things"),
    "/things": {
      post: operation({ body: object({ name: string }), returns: object({ job_id: string }), status: 202 }),
    },
    "/jobs/{id}": { get: operation({ returns: job }) },
  };
  const text = inspectionText(inspection(restModel(documentOf(paths))));
  expect(text).toMatch(/task +GET \/jobs\/\{id\}, until status is succeeded[^]*id from the task/);
  expect(text).not.toContain("undefined");
});
