// A real Gitea on loopback, with one administrator.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { engine } from "../../support/downloads";
import { scratch, writeTree } from "../../support/paths";
import { freePort, mustRun, waitFor } from "../../support/run";

const settings = (port) => `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[api]
DEFAULT_PAGING_NUM = 2
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
`;

export async function startGitea() {
  const [binary, port] = [await engine("gitea"), await freePort()];
  const folder = writeTree(scratch(), { "custom/conf/app.ini": settings(port) });
  const env = { GITEA_WORK_DIR: folder, HOME: folder };
  const gitea = (command) => mustRun(binary, command.split(" "), { env });
  await gitea("migrate");
  await gitea(
    "admin user create --admin --username tester --random-password --email tester@example.test --must-change-password=false",
  );
  const token = (await gitea("admin user generate-access-token --username tester --scopes all --raw")).stdout
    .trim()
    .split("\n")
    .at(-1);

  const server = spawn(binary, ["web"], { env: { ...process.env, ...env }, stdio: "ignore" });
  const url = `http://127.0.0.1:${port}`;
  const document = await waitFor("Gitea", async () => (await fetch(`${url}/swagger.v1.json`)).text());
  return {
    url,
    token,
    document: join(writeTree(folder, { "swagger.json": document }), "swagger.json"),
    /** Calls the API as somebody other than the provider would. */
    async api(method, path, body) {
      const headers = { authorization: `token ${token}`, "content-type": "application/json" };
      const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      return response.ok ? response.json().catch(() => ({})) : response.status;
    },
    async stop() {
      server.kill("SIGKILL");
      await once(server, "exit");
    },
  };
}
