// The Terraform and OpenTofu provider that is generated from a REST document.
import { Server, ServerCredentials } from "@grpc/grpc-js";
import type { ProviderSchema } from "../model/terraform-schema.js";
import { whenAbandoned } from "./rest/grpc/lifetime.js";
import { addService, type Failure } from "./rest/grpc/services.js";
import { messageOf } from "./rest/http/responses.js";
import { FileLedger } from "./rest/lifecycle/file-ledger.js";
import type { TerraformApi } from "./rest/terraform/blocks.js";
import { listenFor } from "./rest/terraform/listener.js";
import { Plugin } from "./rest/terraform/plugin.js";
import { CONTROLLER, PROVIDER } from "./rest/terraform/protocol.js";
import { providerHandlers } from "./rest/terraform/service.js";

/** As in HashiCorp's own providers. */
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

const failureOf = (error: unknown): Failure => ({ message: messageOf(error) });

interface Installation {
  readonly api: TerraformApi;
  readonly loadSchema: () => ProviderSchema;
  /** Terraform's own folder for this configuration. */
  readonly dataFolder: string;
  readonly clientCertificate: string;
}

export function serve({ api, loadSchema, dataFolder, clientCertificate }: Installation): void {
  const plugin = new Plugin(api, { ledger: new FileLedger(() => dataFolder) });
  const server = new Server({
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
    "grpc.enable_channelz": 0,
  });
  // Calls in progress are answered first, so that a create can still hand over its id.
  const stop = (): void => {
    plugin.cancel();
    server.tryShutdown(() => process.exit());
  };
  addService(server, PROVIDER, { handlers: providerHandlers(plugin, loadSchema), failureOf });
  // Terraform has had all its answers by then.
  addService(server, CONTROLLER, { handlers: { Shutdown: () => process.exit() }, failureOf });

  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  void listenFor(clientCertificate, (socket) => injector.injectConnection(socket)).then(console.log);
  // A terminal's interrupt reaches this process too. Terraform then asks for a stop, and saves what it is told.
  process.on("SIGINT", () => {});
  whenAbandoned(stop);
}
