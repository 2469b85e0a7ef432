// A real PowerDNS on loopback, from Debian's packages. Its document comes from ../shared.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onPath } from "../../support/downloads";
import { bareScratch, inCi, shared } from "../../support/paths";
import { freePort, mustRun } from "../../support/run";
import { apiClient, startServer } from "./process";

const token = "powerdns-api-key-for-tests";
const SCHEMA = "/usr/share/pdns-backend-sqlite3/schema/schema.sqlite3.sql";

// Debian leaves this folder off the PATH of users other than root.
const binary = onPath("pdns_server", "/usr/sbin");

/** For `skipIf`. In CI nothing is skipped. */
export function withoutPowerDns() {
  const missing = !inCi && !(binary && onPath("sqlite3") && existsSync(SCHEMA));
  if (missing)
    console.warn("Skipping tests that need PowerDNS. On Debian, run .ci/install-powerdns as root.");
  return missing;
}

export async function startPowerDns() {
  if (!binary) throw new Error("PowerDNS is not installed. On Debian, run .ci/install-powerdns as root.");
  const [port, dnsPort, folder] = [await freePort(), await freePort(), bareScratch()];
  const database = join(folder, "zones.db");
  await mustRun("sqlite3", [database], { input: readFileSync(SCHEMA) });
  const args = [
    "--no-config",
    "--socket-dir=.",
    "--disable-syslog",
    "--launch=gsqlite3",
    `--gsqlite3-database=${database}`,
    "--gsqlite3-dnssec=yes",
    "--local-address=127.0.0.1",
    `--local-port=${dnsPort}`,
    // Otherwise it asks its makers' name servers whether this version is safe.
    "--security-poll-suffix=",
    "--api=yes",
    `--api-key=${token}`,
    "--webserver=yes",
    "--webserver-address=127.0.0.1",
    `--webserver-port=${port}`,
  ];
  const url = `http://127.0.0.1:${port}/api/v1`;
  const api = apiClient(url, { "x-api-key": token });
  const server = await startServer(binary, args, {
    folder,
    ready: () => api("GET", "/servers/localhost/zones"),
  });
  return { ...server, url, token, api, dnsPort, document: shared("specs/servers/powerdns-4.7.3.yaml") };
}
