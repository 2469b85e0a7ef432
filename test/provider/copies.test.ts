// These fail if another version of grpc-js keeps or writes its messages differently.
import { promisify } from "node:util";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import { expect, onTestFinished, test } from "vitest";
import { dropFrames, encodedInPlace } from "../../generator/runtime/rest/grpc/copies";
import { LocalClient } from "../../generator/runtime/rest/grpc/services";
import { Struct } from "../../generator/runtime/rest/grpc/struct";

test("a request's frames are let go, and an answer is written in place", async () => {
  const held = [];
  const echo = (call, respond) => {
    const frames = () => call.call.decoder.readPartialMessage.length;
    held.push(frames());
    dropFrames(call);
    held.push(frames());
    respond(null, encodedInPlace(Struct.content, call.request));
  };
  const server = new Server();
  server.register("/test/Echo", echo, (encoded) => encoded, Struct.decode, "unary");
  const insecure = ServerCredentials.createInsecure();
  const port = await promisify(server.bindAsync).call(server, "127.0.0.1:0", insecure);
  onTestFinished(() => server.forceShutdown());

  const client = new LocalClient({ name: "test", methods: { Echo: [Struct, Struct] } }, `127.0.0.1:${port}`);
  const value = { text: "x".repeat(100_000) };
  expect(await client.call("Echo", value, 60_000)).toEqual(value);
  expect(held.map(Boolean)).toEqual([true, false]);
});
