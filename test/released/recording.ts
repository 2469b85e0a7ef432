// A recording has the stack's exported `state`, the server's `objects`, and the release's own next `preview`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root, scratch, writeTree } from "../support/paths";
import { pulumiStack } from "../support/pulumi-engine";
import { acmeServer } from "./server";

export const DOCUMENT = join(root, "test/released/acme.yaml");
export const OVERRIDES = join(root, "test/released/overrides/acme.yaml");

/** Stands for the server's address, whose port differs in each run. */
export const URL_MARK = "http://127.0.0.1:PORT";

export const recordingPath = (name) => join(root, "test/released/recorded", `${name}.json`);

/** A server and a stack as the release left them, but with the plugin of the package in `folder`. */
export async function restore(name, folder) {
  const { preview, objects, state } = JSON.parse(readFileSync(recordingPath(name), "utf8"));
  const server = await acmeServer(objects);
  const stack = await pulumiStack({ plugins: { acme: folder }, config: { "acme:url": server.url } });
  const files = writeTree(scratch(), {
    "state.json": JSON.stringify(state).replaceAll(URL_MARK, server.url),
  });
  await stack.cli("stack", "import", "--file", join(files, "state.json"));
  return { server, stack, objects, releasePreview: preview };
}
