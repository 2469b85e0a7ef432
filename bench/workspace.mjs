import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { node, runSteps } from "./measure.mjs";

export const root = fileURLToPath(new URL("..", import.meta.url));
export const shared = (...parts) => join(root, "../shared", ...parts);
export const cli = join(root, "dist/cli.cjs");

/** The peers live outside the checkout. All work happens below them, so both sides use the same frameworks. */
export const peers = process.env.SPECSMITH_BENCH_CACHE ?? join(homedir(), ".cache", "specsmith-bench");
const work = join(peers, "work");

export function installPeers() {
  const stamp = join(peers, "installed.json");
  const wanted = readFileSync(join(root, "bench/peers/package.json"), "utf8");
  cpSync(join(root, "bench/peers"), peers, { recursive: true });
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
    console.error(`Installing the peers in ${peers}`);
    execFileSync("npm", ["install", "--ignore-scripts"], { cwd: peers, stdio: ["ignore", 2, 2] });
    writeFileSync(stamp, wanted);
  }
  clearWork();
}

export function clearWork() {
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work);
}

export const emptyFolder = () => mkdtempSync(join(work, "run-"));

export function yamlFiles(folder) {
  return readdirSync(folder)
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => join(folder, name));
}

/** A contender that runs its steps cold: in a new, empty folder, with an empty cache. */
export function cold(...steps) {
  return () => {
    const cwd = emptyFolder();
    const env = { ...process.env, SPECSMITH_OFFLINE: "1", SPECSMITH_CACHE: join(cwd, "cache") };
    return runSteps(steps, { cwd, env });
  };
}

export const generateStep = (...args) => node(cli, "generate", ...args, "--out", "out");
export const ours = (...args) => cold(generateStep(...args));
