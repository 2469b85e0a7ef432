// The Terraform and OpenTofu provider that is generated from a REST document.
import { X509Certificate } from "node:crypto";
import { Server, ServerCredentials } from "@grpc/grpc-js";
import type { ProviderSchema } from "../model/terraform-schema.js";
import { prepareProcess, whenAbandoned } from "./rest/grpc/lifetime.js";
import { addService, type Failure } from "./rest/grpc/services.js";
import { messageOf } from "./rest/http/responses.js";
import { FileLedger } from "./rest/lifecycle/file-ledger.js";
import type { TerraformApi } from "./rest/terraform/blocks.js";
import { selfSigned } from "./rest/terraform/certificate.js";
import { Plugin } from "./rest/terraform/plugin.js";
import { CONTROLLER, PROVIDER } from "./rest/terraform/protocol.js";
import { providerHandlers } from "./rest/terraform/service.js";

/** As in HashiCorp's own providers. */
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

const failureOf = (error: unknown): Failure => ({ message: messageOf(error) });

/** Listens on a loopback port, under mutual TLS as it takes credentials, and prints the line that Terraform awaits. */
export function serve({ api, loadSchema }: { api: TerraformApi; loadSchema: () => ProviderSchema }): void {
  const { PLUGIN_CLIENT_CERT: client, TF_DATA_DIR: dataFolder } = process.env;
  if (!client) {
    console.error("This provider is started by Terraform or OpenTofu, with TF_DISABLE_PLUGIN_TLS unset.");
    process.exit(1);
  }
  prepareProcess();
  const plugin = new Plugin(api, { ledger: new FileLedger(() => dataFolder || ".terraform") });
  const server = new Server({ "grpc.max_receive_message_length": MAX_MESSAGE_BYTES });
  // Calls in progress are answered first, so that a create can still hand over its id.
  const stop = (): void => {
    plugin.cancel();
    server.tryShutdown(() => process.exit());
  };
  addService(server, PROVIDER, { handlers: providerHandlers(plugin, loadSchema), failureOf });
  // Terraform has had all its answers by then.
  addService(server, CONTROLLER, { handlers: { Shutdown: () => process.exit() }, failureOf });

  const { certificate, keyPem } = selfSigned();
  const identity = {
    private_key: keyPem,
    cert_chain: Buffer.from(new X509Certificate(certificate).toString()),
  };
  server.bindAsync(
    "127.0.0.1:0",
    ServerCredentials.createSsl(Buffer.from(client), [identity], true),
    (error, port) => {
      if (error) throw error;
      console.log(`1|6|tcp|127.0.0.1:${port}|grpc|${certificate.toString("base64").replaceAll("=", "")}`);
    },
  );
  // A terminal's interrupt reaches this process too. Terraform then asks for a stop, and saves what it is told.
  process.on("SIGINT", () => {});
  whenAbandoned(stop);
}
