// Pulumi's own stubs call the service and take its log, which checks every field number that it uses.
import { promisify } from "node:util";
import { credentials, Server, ServerCredentials } from "@grpc/grpc-js";
import { EngineService } from "@pulumi/pulumi/proto/engine_grpc_pb";
import { LogSeverity } from "@pulumi/pulumi/proto/engine_pb";
import { PluginAttach } from "@pulumi/pulumi/proto/plugin_pb";
import { ResourceProviderClient } from "@pulumi/pulumi/proto/provider_grpc_pb";
import * as proto from "@pulumi/pulumi/proto/provider_pb";
import { Status } from "@pulumi/pulumi/proto/status_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { expect, onTestFinished, test, vi } from "vitest";
import { addService } from "../../generator/runtime/rest/grpc/services";
import { EngineLog } from "../../generator/runtime/rest/pulumi/engine-log";
import { PartialFailure } from "../../generator/runtime/rest/pulumi/plugin";
import { RESOURCE_PROVIDER } from "../../generator/runtime/rest/pulumi/protocol";
import { providerService } from "../../generator/runtime/rest/pulumi/service";

const struct = Struct.fromJavaScript;
const [urn, outputs, inputs, oldInputs] = ["urn:it", { held: 1 }, { wanted: [true] }, { was: null }];

async function listening(add) {
  const server = new Server();
  add(server);
  const port = await promisify(server.bindAsync).call(
    server,
    "127.0.0.1:0",
    ServerCredentials.createInsecure(),
  );
  onTestFinished(() => server.forceShutdown());
  return `127.0.0.1:${port}`;
}

/** Serves a plugin with these methods, and gives a function that calls the service. */
async function served(methods, log = new EngineLog(undefined)) {
  const service = providerService({ describe: (error) => error.message, ...methods }, log, "");
  const address = await listening((server) => addService(server, RESOURCE_PROVIDER, service));
  const client = new ResourceProviderClient(address, credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  onTestFinished(() => client.close());
  return (method, request) => promisify(client[method]).call(client, request);
}

const revision = (request) =>
  request
    .setId("1")
    .setUrn(urn)
    .setOlds(struct(outputs))
    .setNews(struct(inputs))
    .setOldInputs(struct(oldInputs))
    .setIgnorechangesList(["a", "b.c"]);
const revised = { urn, outputs, inputs, oldInputs, ignoreChanges: ["a", "b.c"] };

test("a diff gets the ignored paths, and gives each kind of change", async () => {
  const paths = (name) => ["add", "delete", "update"].map((kind) => ({ property: `${name}.${kind}`, kind }));
  const changes = ["a", "b"].map((name) => ({ name, replaces: name === "b", paths: paths(name) }));
  const diff = vi.fn(async () => ({ changes, deleteBeforeReplace: true }));
  const response = await (await served({ diff }))("diff", revision(new proto.DiffRequest()));
  expect(diff).toHaveBeenCalledWith(revised);
  expect(response.toObject()).toMatchObject({
    changes: proto.DiffResponse.DiffChanges.DIFF_SOME,
    diffsList: ["a", "b"],
    replacesList: ["b"],
    deletebeforereplace: true,
    hasdetaileddiff: true,
    detaileddiffMap: changes.flatMap(({ replaces, paths }) =>
      paths.map(({ property, kind }) => [
        property,
        {
          kind: proto.PropertyDiff.Kind[kind.toUpperCase() + (replaces ? "_REPLACE" : "")],
          inputdiff: false,
        },
      ]),
    ),
  });
});

test("writes get their timeouts and previews, and give their outputs", async () => {
  const write = vi.fn(async () => ({ id: "1", outputs }));
  const call = await served({ create: write, update: write, delete: write });
  const create = new proto.CreateRequest().setUrn(urn).setProperties(struct(inputs));
  const created = await call("create", create.setTimeout(1.5).setPreview(true));
  const updated = await call("update", revision(new proto.UpdateRequest()).setTimeout(2).setPreview(true));
  await call("delete", new proto.DeleteRequest().setUrn(urn).setProperties(struct(outputs)).setTimeout(3));
  expect(write.mock.calls.flat()).toEqual([
    { urn, inputs, timeout: 1.5, preview: true },
    { ...revised, timeout: 2, preview: true },
    { urn, outputs, timeout: 3 },
  ]);
  expect(created.getId()).toBe("1");
  for (const response of [created, updated]) expect(response.getProperties().toJavaScript()).toEqual(outputs);
});

test("a read tells empty inputs from none, and gives no id for an object that is gone", async () => {
  const read = vi.fn(async (request) => request.inputs && { id: "2", outputs, inputs });
  const call = await served({ read });
  const request = new proto.ReadRequest().setId("1").setUrn(urn).setProperties(struct(outputs));
  expect((await call("read", request)).getId()).toBe("");
  const found = await call("read", request.setInputs(struct({})));
  expect(read).toHaveBeenLastCalledWith({ id: "1", urn, outputs, inputs: {} });
  expect([found.getId(), found.getProperties().toJavaScript(), found.getInputs().toJavaScript()]).toEqual([
    "2",
    outputs,
    inputs,
  ]);
});

test("checks and functions give their values and their problems", async () => {
  const problems = [{ property: "size", reason: "is too large" }];
  const answer = (name, given) => ({ inputs: { name, given }, result: { name, given }, problems });
  const call = await served({ check: answer, invoke: answer });
  const checked = await call("check", new proto.CheckRequest().setUrn(urn).setNews(struct(inputs)));
  const invoked = await call("invoke", new proto.InvokeRequest().setTok(urn).setArgs(struct(inputs)));
  for (const value of [checked.getInputs(), invoked.getReturn()])
    expect(value.toJavaScript()).toEqual({ name: urn, given: inputs });
  for (const response of [checked, invoked]) expect(response.toObject().failuresList).toEqual(problems);
});

test("a partial failure carries the state, even where its message was cut within a character", async () => {
  const call = await served({
    create: () => Promise.reject(new PartialFailure(new Error("é\ud83d"), { id: "1", outputs })),
  });
  const error = await call("create", new proto.CreateRequest()).catch((failure) => failure);
  const [bytes] = error.metadata.get("grpc-status-details-bin");
  const [detail] = Status.deserializeBinary(new Uint8Array(bytes)).getDetailsList();
  const state = detail.unpack(
    proto.ErrorResourceInitFailed.deserializeBinary,
    "pulumirpc.ErrorResourceInitFailed",
  );
  expect([error.details, state.getReasonsList()]).toEqual(["é\ufffd", ["é\ufffd"]]);
  expect([state.getId(), state.getProperties().toJavaScript()]).toEqual(["1", outputs]);
});

test("warnings reach an attached engine before the answer, and stderr until there is one", async () => {
  const logged = [];
  const engine = await listening((server) =>
    server.addService(EngineService, {
      log({ request }, respond) {
        logged.push([request.getSeverity(), request.getUrn(), request.getMessage()]);
        respond(null, new Empty());
      },
    }),
  );
  const log = new EngineLog(undefined);
  const warnAndFail = () => {
    for (const message of ["first", "second"]) log.warn(urn, message);
    throw new Error("failed");
  };
  const call = await served({ delete: warnAndFail }, log);
  const stderr = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => stderr.mockRestore());

  await expect(call("delete", new proto.DeleteRequest())).rejects.toThrow("failed");
  await call("attach", new PluginAttach().setAddress(engine));
  await expect(call("delete", new proto.DeleteRequest())).rejects.toThrow("failed");
  expect(stderr.mock.calls.flat()).toEqual(["warning: first", "warning: second"]);
  expect(logged).toEqual(["first", "second"].map((message) => [LogSeverity.WARNING, urn, message]));
});
