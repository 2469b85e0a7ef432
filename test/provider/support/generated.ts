import { createRequire } from "node:module";
import { join } from "node:path";
import { root, scratch } from "../../support/paths";
import { pulumiStack } from "../../support/pulumi-engine";
import { generate } from "../../support/run";
import { apiServer, objectStore } from "./api-server";

/** Generates a package with the CLI, and gives its folder and its exports. */
export async function generatedPackage(name, input, ...options) {
  const folder = join(scratch(), name);
  await generate([input, "--name", name, "--out", folder, ...options]);
  return { folder, sdk: createRequire(import.meta.url)(folder) };
}

/** The package for one of test/cases, a server that stores its objects, and a stack that points at it. */
export async function deployedCase(name, { store: behaviour, config } = {}) {
  const { folder, sdk } = await generatedPackage("acme", join(root, "test/cases", name, "input.yaml"));
  const store = objectStore(behaviour);
  const server = await apiServer(store.handle);
  const stack = await pulumiStack({
    plugins: { acme: folder },
    config: { "acme:url": server.url, ...config },
  });
  return { acme: sdk, folder, server, stack, objects: store.objects };
}
