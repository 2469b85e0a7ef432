// Measures a real plugin process on an answer of 30 MB, with this script in the engine's place.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client, credentials } from "@grpc/grpc-js";
import structs from "google-protobuf/google/protobuf/struct_pb.js";
import protobuf from "protobufjs/minimal.js";
import { cli } from "./workspace.mjs";

export const ANSWER_MEGABYTES = 30;
const URN = "urn:pulumi:dev::bench::acme:index/zone:Zone::zone";
const LAST = "the-last-record";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema) => ({ content: { "application/json": { schema } } });
const answers = (schema) => ({ responses: { 200: { description: "OK", ...json(schema) } } });
const string = { type: "string" };
const DOCUMENT = {
  openapi: "3.0.3",
  info: { title: "Zones", version: "1" },
  paths: {
    "/records": { get: answers({ type: "array", items: ref("Record") }) },
    "/zones": { post: { requestBody: json(ref("Zone")), ...answers(ref("Zone")) } },
    "/zones/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: string }],
      get: answers(ref("Zone")),
      delete: { responses: { 204: { description: "Deleted" } } },
    },
  },
  components: {
    schemas: {
      Record: {
        type: "object",
        properties: {
          id: { type: "integer", format: "int64" },
          name: string,
          record_type: string,
          ttl_sec: { type: "integer" },
          enabled: { type: "boolean" },
          tags: { type: "array", items: string },
        },
      },
      Page: {
        type: "object",
        properties: {
          body_text: string,
          last_edit: { type: "object", properties: { user_name: string, edited_at: string } },
          scores: { type: "array", items: { type: "number" } },
          labels: { type: "object", additionalProperties: string },
        },
      },
      Zone: {
        type: "object",
        properties: {
          id: { ...string, readOnly: true },
          name: string,
          records: { type: "array", items: ref("Record"), readOnly: true },
          rules: { type: "array", items: ref("Record") },
          pages: { type: "object", additionalProperties: ref("Page"), readOnly: true },
        },
      },
    },
  },
};

/** As many of `item` as fill an answer, with commas between them. */
function filled(item) {
  const items = [];
  for (let size = 0; size < ANSWER_MEGABYTES * 2 ** 20; size += Buffer.byteLength(items.at(-1)) + 1) {
    items.push(item(items.length, `host-${items.length}.example`));
  }
  return `${items.join()},${item(items.length, LAST)}`;
}

/** A JSON list of about 280,000 small objects. */
function records(firstId) {
  const record = (index, name) =>
    `{"id":${firstId + BigInt(index)},"name":"${name}","record_type":"AAAA","ttl_sec":300,"enabled":true,"tags":["web","blue"]}`;
  return `[${filled(record)}]`;
}

/** A JSON map of about 50,000 nested objects. Their prose is not Latin-1, so V8 keeps two bytes a character. */
function pages() {
  const page = (index) => ({
    body_text: `Page ${index} — ${"a line of prose, and then another. ".repeat(index % 25)}`,
    last_edit: { user_name: `user-${index % 997}`, edited_at: new Date(index * 1e7).toISOString() },
    scores: [index / 7, index / 11],
    labels: { [`team-${index % 50}`]: "owner" },
  });
  return `{${filled((index, name) => `"${name}":${JSON.stringify(page(index))}`)}}`;
}

/** A message of strings and encoded messages, by field number. Decoding a large Struct here would cost gigabytes. */
function encoded(fields) {
  const writer = protobuf.Writer.create();
  for (const [number, value] of Object.entries(fields))
    writer.uint32((number << 3) | 2).bytes(Buffer.from(value));
  return writer.finish();
}

function decoded(bytes) {
  const fields = {};
  for (const reader = protobuf.Reader.create(bytes); reader.pos < reader.len;)
    fields[reader.uint32() >> 3] = reader.bytes();
  return fields;
}

/** The URL of an API that gives `body`. It lasts, as a refresh under a new URL would first compare the two objects. */
async function serve(body) {
  const server = createServer((_, response) => response.end(body)).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** One call to a new plugin process. */
async function measure(plugin, url, method, request) {
  const env = { ...process.env, PULUMI_HOME: join(plugin, "../../../home") };
  const child = spawn(process.execPath, [plugin], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [port] = await once(child.stdout, "data");
  const client = new Client(`127.0.0.1:${Number(port)}`, credentials.createInsecure(), {
    "grpc.max_receive_message_length": -1,
    "grpc.enable_http_proxy": 0,
  });
  const send = promisify(client.makeUnaryRequest).bind(client);
  const call = (name, fields) =>
    send(`/pulumirpc.ResourceProvider/${name}`, encoded, (bytes) => bytes, fields);
  try {
    await call("Configure", { 2: structs.Struct.fromJavaScript({ url }).serializeBinary() });
    const started = performance.now();
    const answer = await call(method, request);
    const seconds = (performance.now() - started) / 1000;
    if (!answer.includes(LAST)) throw new Error(`The answer to ${method} lacks the last record.`);
    const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"));
    return { seconds, megabytes: kilobytes / 1024, answer };
  } finally {
    client.close();
    child.kill();
  }
}

/** Generates a package in `folder`, and gives a contender for each kind of work, by its name. */
export async function largeAnswers(folder) {
  writeFileSync(join(folder, "zones.json"), JSON.stringify(DOCUMENT));
  execFileSync(process.execPath, [cli, "generate", "zones.json", "--name", "acme", "--out", "acme"], {
    cwd: folder,
    stdio: "pipe",
  });
  const plugin = join(folder, "acme/bin/pulumi-resource-acme");
  const [list, longIds] = [records(1n), records(10n ** 18n)];
  const invoke = (url) => () => measure(plugin, url, "Invoke", { 1: "acme:index/getRecords:getRecords" });
  const reads = async (what, fields) => {
    const url = await serve(`{"id":"1","name":"a",${fields}}`);
    const read = (state) => () => measure(plugin, url, "Read", { 1: "1", 2: URN, ...state });
    const imported = decoded((await read({})()).answer);
    return {
      [`Importing ${what}`]: read({}),
      [`Refreshing ${what}`]: read({ 3: imported[2], 4: imported[3] }),
    };
  };
  return {
    "A list function": invoke(await serve(list)),
    "A list function with 19-digit ids": invoke(await serve(longIds)),
    ...(await reads("a list of records", `"records":${list}`)),
    ...(await reads("a list that is an input", `"rules":${list}`)),
    ...(await reads("a map of pages", `"pages":${pages()}`)),
  };
}
