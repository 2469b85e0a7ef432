import { createRequire } from "node:module";
import { expect, onTestFinished } from "vitest";
import { pulumiStack } from "../support/pulumi-engine";
import { documentOf, generateLinode } from "./documents";
import { startLinode } from "./stand-in/server";

/** The package from one document: its folder, and its exports. */
export async function loadPackage(version) {
  const folder = await generateLinode(version);
  return { version, folder, sdk: createRequire(import.meta.url)(folder) };
}

/** A stack whose provider can reach only `server`. */
export const stackOn = ({ folder }, server, env = {}) =>
  pulumiStack({
    plugins: { linode: folder },
    env: { LINODE_URL: server.url, LINODE_TOKEN: server.token, ...env },
  });

/** A new stand-in and a stack on it. The test fails if the stand-in had to refuse a request as invalid. */
export async function deployment(linodePackage) {
  const linode = await startLinode(await documentOf(linodePackage.version));
  onTestFinished(() => {
    linode.stop();
    expect(linode.violations).toEqual([]);
  });
  return { linode, stack: await stackOn(linodePackage, linode) };
}

/** A value from the state, with its secrets in the clear. */
export const revealed = (value) =>
  JSON.parse(JSON.stringify(value), (_key, each) => (each?.plaintext ? JSON.parse(each.plaintext) : each));
