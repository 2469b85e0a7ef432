// A real Meilisearch on loopback. It serves no document, so that comes from ../shared.
import { engine } from "../../support/downloads";
import { scratch, shared } from "../../support/paths";
import { freePort, waitFor } from "../../support/run";
import { apiClient, startServer } from "./process";

const token = "meilisearch-master-key-for-tests";

export async function startMeilisearch() {
  const [binary, port] = [await engine("meilisearch"), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const call = apiClient(url, { authorization: `Bearer ${token}` });
  const args = ["--no-analytics", "--http-addr", `127.0.0.1:${port}`, "--master-key", token];
  const server = await startServer(binary, args, { folder: scratch(), ready: () => call("GET", "/health") });

  /** Also sees a write's task to its end. */
  async function api(method, path, body) {
    const answer = await call(method, path, body);
    if (answer?.taskUid === undefined) return answer;
    const task = await waitFor(`${method} ${path}`, async () => {
      const polled = await call("GET", `/tasks/${answer.taskUid}`);
      return polled.finishedAt && polled;
    });
    if (task.status !== "succeeded") throw new Error(`${method} ${path} failed: ${task.error?.message}`);
    return task;
  }
  return { ...server, url, token, api, document: shared("specs/servers/meilisearch-1.5.yaml") };
}
