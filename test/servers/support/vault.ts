// A real Vault on loopback, in memory, with AppRole and userpass logins, PKI at pki/ and KV version 2 at secret/.
import { join } from "node:path";
import { engine } from "../../support/downloads";
import { scratch, writeTree } from "../../support/paths";
import { freePort } from "../../support/run";
import { apiClient, startServer } from "./process";

const token = "vault-root-token-for-tests";

// The community edition sends no usage reports. This keeps an enterprise one on PATH from doing so.
const env = { OPTOUT_LICENSE_REPORTING: "true" };

export async function startVault() {
  const [binary, port, folder] = [await engine("vault"), await freePort(), scratch()];
  const url = `http://127.0.0.1:${port}/v1`;
  const api = apiClient(url, { "x-vault-token": token });
  const args = `server -dev -dev-no-store-token -dev-root-token-id=${token} -dev-listen-address=127.0.0.1:${port}`;
  const server = await startServer(binary, args.split(" "), {
    folder,
    env,
    ready: () => api("GET", "/secret/config"),
  });
  try {
    for (const type of ["approle", "userpass"]) await api("POST", `/sys/auth/${type}`, { type });
    await api("POST", "/sys/mounts/pki", { type: "pki" });
    // The document covers what is mounted at the time.
    writeTree(folder, { "openapi.json": await api("GET", "/sys/internal/specs/openapi") });
  } catch (error) {
    await server.stop();
    throw error;
  }
  return { ...server, url, token, api, document: join(folder, "openapi.json") };
}
