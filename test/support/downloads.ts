import { execFileSync } from "node:child_process";
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { cp } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { extract } from "tar";
import { downloads, inCi } from "./paths";
import { mustRun, waitFor } from "./run";

/** The conda-forge package that holds each program. */
export const ENGINES = {
  pulumi: "pulumi-core=3.125.0",
  "kube-apiserver": "kubernetes-server=1.34.3",
  etcd: "etcd",
  kubectl: "kubernetes-client=1.34.3",
  tofu: "opentofu=1.11.5",
  terraform: "terraform=1.15.5",
  gitea: "gitea=1.25.5",
  vault: "vault=2.0.1",
  meilisearch: "meilisearch=1.5.1",
};

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Fills a cache folder once, though several test processes may ask for it at the same moment. */
async function once(name, fill) {
  const folder = join(downloads, name.replace(/[^\w.-]+/g, "_"));
  const [done, lock] = [`${folder}.done`, `${folder}.lock`];
  mkdirSync(downloads, { recursive: true });
  const takeLock = () => {
    if (existsSync(lock) && !isRunning(Number(readFileSync(lock, "utf8")))) rmSync(lock);
    writeFileSync(lock, String(process.pid), { flag: "wx" });
    return true;
  };
  if (existsSync(done)) return folder;
  await waitFor(`another process to install ${name}`, takeLock, 900);
  try {
    if (!existsSync(done)) {
      rmSync(folder, { recursive: true, force: true });
      await fill(folder);
      writeFileSync(done, "");
    }
  } finally {
    rmSync(lock);
  }
  return folder;
}

/** The path of a program that is on PATH or in one of the `extra` folders. */
export function onPath(program, ...extra) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .concat(extra)
    .map((folder) => join(folder, program))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Installs a conda-forge package, such as "terraform-provider-tls", and returns its prefix. */
export const condaPackage = (spec) =>
  once(spec, (prefix) =>
    mustRun("micromamba", [
      "create",
      "-y",
      "-q",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      spec,
    ]),
  );

/** The path of an engine: the pinned one, or with no micromamba the one on PATH. */
export const engine = async (program) =>
  onPath("micromamba") ? join(await condaPackage(ENGINES[program]), "bin", program) : onPath(program);

/** For an engine that specsmith itself runs: puts it first on the PATH of this process and its children. */
export async function putOnPath(program) {
  const path = await engine(program);
  if (onPath(program) !== path) process.env.PATH = [dirname(path), process.env.PATH].join(delimiter);
}

/** For `skipIf`. Name "micromamba" too where a test calls `condaPackage`. In CI nothing is skipped. */
export function withoutEngines(...programs) {
  const missing = inCi || onPath("micromamba") ? [] : programs.filter((program) => !onPath(program));
  if (missing.length > 0) {
    console.warn(`Skipping tests that need ${missing.join(", ")}. Put them, or micromamba, on PATH.`);
  }
  return missing.length > 0;
}

/** Unpacks a published npm package, with none of its dependencies or scripts, and returns its folder. */
export const publishedPackage = (spec) =>
  once(spec, async (folder) => {
    mkdirSync(folder);
    const tarball = join(
      folder,
      execFileSync("npm", ["pack", "--silent", spec], { cwd: folder }).toString().trim(),
    );
    await extract({ file: tarball, cwd: folder, strip: 1 });
    rmSync(tarball);
  });

/** Copies a published package to `folder`, where it resolves its dependencies as a neighbour would. */
export async function copyPublished(spec, folder) {
  await cp(await publishedPackage(spec), folder, {
    recursive: true,
    filter: (path) => !path.endsWith(".map"),
  });
  return folder;
}

/** Makes `name` resolve to the package in `target` for programs in `folder`. */
export function linkPackage(folder, name, target) {
  const link = join(folder, "node_modules", name);
  mkdirSync(join(link, ".."), { recursive: true });
  symlinkSync(target, link, "junction");
}
