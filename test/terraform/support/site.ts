import { apiServer } from "../../provider/support/api-server";
import { documentOf } from "../../rest/support";
import { handlerOf } from "../../rules/support";
import { generatedProvider, workspace } from "./workspace";

/** The provider "acme" for these paths, a server that `serve` runs on `db`, and a workspace that points at it. */
export async function site(paths, serve, { program = "tofu", overrides, db = {} } = {}) {
  const provider = await generatedProvider("acme", documentOf(paths), { overrides });
  const server = await apiServer(handlerOf(serve, db));
  return { db, server, provider, tf: await workspace(program, provider, { url: server.url }) };
}

export const thing = (body, label = "it") => `resource "acme_thing" "${label}" {\n${body}\n}\n`;
