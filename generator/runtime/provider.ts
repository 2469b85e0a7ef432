// The Pulumi provider plugin that every generated REST package carries.
import { homedir } from "node:os";
import { join } from "node:path";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import type { RestApi } from "../model/rest-api.js";
import { prepareProcess, whenAbandoned } from "./rest/grpc/lifetime.js";
import { addService } from "./rest/grpc/services.js";
import { EngineLog } from "./rest/pulumi/engine-log.js";
import { FileLedger } from "./rest/lifecycle/file-ledger.js";
import { Plugin } from "./rest/pulumi/plugin.js";
import { RESOURCE_PROVIDER } from "./rest/pulumi/protocol.js";
import { providerService } from "./rest/pulumi/service.js";

/** The engine's own limit. */
const MAX_MESSAGE_BYTES = 400 * 1024 * 1024;

/** Listens on a loopback port and prints its number, which is how the engine finds a plugin. */
export function serve({ api, schemaPath }: { api: RestApi; schemaPath: string }): void {
  prepareProcess();
  // The engine's address comes last, after any flags for logging and tracing.
  const log = new EngineLog(process.argv.slice(2).at(-1));
  const plugin = new Plugin(api, {
    warn: (urn, message) => log.warn(urn, message),
    ledger: new FileLedger(() => process.env.PULUMI_HOME || join(homedir(), ".pulumi")),
  });
  const server = new Server({ "grpc.max_receive_message_length": MAX_MESSAGE_BYTES });
  addService(server, RESOURCE_PROVIDER, providerService(plugin, log, schemaPath));
  server.bindAsync("127.0.0.1:0", ServerCredentials.createInsecure(), (error, port) => {
    if (error) throw error;
    console.log(port);
  });

  // Calls in progress are answered first, so that a create can still hand over its id.
  const stop = (): void => {
    plugin.cancel();
    server.tryShutdown(() => process.exit());
  };
  process.on("SIGINT", stop);
  whenAbandoned(stop);
}
