// Starts a generated Terraform provider, whose code it loads through a cache.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { prepareProcess } from "./rest/grpc/lifetime.js";
import { requireCached } from "./rest/terraform/code-cache.js";
import type { serve } from "./terraform-provider.js";

/** `executable` is named for the provider and its version, and has the provider's files beside it. */
export function launch(executable: string): void {
  const clientCertificate = process.env.PLUGIN_CLIENT_CERT;
  if (!clientCertificate) {
    console.error("This provider is started by Terraform or OpenTofu, with TF_DISABLE_PLUGIN_TLS unset.");
    process.exit(1);
  }
  // A cache holds only under the flags that it was made with: Node's under the defaults, and ours under these.
  for (const name of ["http2", "crypto", "zlib", "dns"]) createRequire(executable)(`node:${name}`);
  prepareProcess();
  const [folder, dataFolder] = [dirname(executable), process.env.TF_DATA_DIR || ".terraform"];
  const [name = "", version = ""] = basename(executable).split("_v");
  const provider = requireCached(
    join(folder, "_runtime/terraform-provider.js"),
    join(dataFolder, "specsmith", name),
    version,
  ) as { serve: typeof serve };
  const read = <Content>(file: string): Content =>
    JSON.parse(readFileSync(join(folder, file), "utf8")) as Content;
  provider.serve({
    api: read("api.json"),
    loadSchema: () => read("schema.json"),
    dataFolder,
    clientCertificate,
  });
}
