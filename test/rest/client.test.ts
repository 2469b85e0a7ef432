import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { linkPackage } from "../support/downloads";
import { listTree, scratch, writeTree } from "../support/paths";
import { underMocks } from "../support/pulumi-mocks";
import { generate } from "../support/run";
import { typecheck } from "../support/typecheck";
import { boolean, crud, documentOf, integer, listOf, object, ref, string } from "./support";

async function packageOf(files, ...flags) {
  const folder = writeTree(scratch(), files);
  await generate(["api.json", "--name", "acme", "--out", "sdk", ...flags], { cwd: folder });
  linkPackage(folder, "acme", join(folder, "sdk"));
  return folder;
}

const SWAGGER = {
  "api.json": {
    swagger: "2.0",
    info: { title: "Acme", version: "1" },
    basePath: "/v1",
    securityDefinitions: { key: { type: "apiKey", in: "header", name: "X-Key" } },
    paths: {
      "/servers/{id}": { get: { responses: { 200: { schema: { $ref: "parts/server.json" } } } } },
      "/servers/{id}/reboot": { $ref: "parts/reboot.json" },
    },
  },
  "parts/server.json": object({ name: string, peer: { $ref: "server.json" } }, { required: ["name"] }),
  "parts/reboot.json": {
    post: {
      parameters: [
        { name: "id", in: "path", required: true, type: "integer" },
        { name: "body", in: "body", required: true, schema: object({ hard_reset: boolean }) },
      ],
      responses: { 202: { schema: { $ref: "server.json" } } },
    },
  },
};

test("a client from a many-file Swagger 2 document is typed, sends the token, and follows no redirect", async () => {
  const seen = [];
  const server = createServer(async (request, response) => {
    seen.push([request.method, request.url, request.headers["x-key"], await text(request)]);
    if (request.method === "GET") response.writeHead(302, { location: "/elsewhere" }).end();
    else response.writeHead(202, { "content-type": "application/json" }).end('{"name":"web"}');
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");

  const program = `
    import { createClient } from "acme/client";
    process.on("warning", console.log);
    const client = createClient({ token: "t0ken" });
    void (async () => {
      const { data } = await client.POST("/servers/{id}/reboot", { params: { path: { id: 7 } }, body: { hard_reset: true } });
      const moved = await client.GET("/servers/{id}", { params: { path: { id: "a/b" } } });
      console.log(data?.name satisfies string | undefined, data?.peer?.peer?.name, moved.response.status);
    })();
    export function mistakes() {
      // @ts-expect-error there is no such path
      client.POST("/servers/{id}/halt", {});
      // @ts-expect-error the body is typed
      client.POST("/servers/{id}/reboot", { params: { path: { id: 7 } }, body: { hard_reset: "yes" } });
    }`;
  const folder = await packageOf({ ...SWAGGER, "program.ts": program }, "--client");
  expect(await typecheck(folder)).toEqual([]);
  const env = { ACME_URL: `http://127.0.0.1:${server.address().port}`, NO_PROXY: "127.0.0.1" };
  expect((await underMocks(join(folder, "program.ts"), { env })).printed).toBe("web undefined 302");
  expect(seen).toEqual([
    ["POST", "/v1/servers/7/reboot", "t0ken", '{"hard_reset":true}'],
    ["GET", "/v1/servers/a%2Fb", "t0ken", ""],
  ]);
});

test("schemas that contain themselves outside any property still compile", async () => {
  const schemas = {
    Pet: { ...object({ id: string, data: ref("Json") }), oneOf: [ref("Cat")] },
    Cat: { allOf: [ref("Pet"), object({ lives: integer })] },
    Json: { oneOf: [string, listOf(ref("Json"))] },
  };
  const folder = await packageOf(
    { "api.json": documentOf(crud("/pets", { body: ref("Pet") }), { components: { schemas } }) },
    "--client",
  );
  expect(await typecheck(folder)).toEqual([]);
});

test("there is no client unless it is asked for", async () => {
  expect(listTree(join(await packageOf(SWAGGER), "sdk")).filter((path) => /client|wire/.test(path))).toEqual(
    [],
  );
});
