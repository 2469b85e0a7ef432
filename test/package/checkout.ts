import { cpSync, existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bareScratch, root } from "../support/paths";
import { mustRun } from "../support/run";

export const npm = (args, cwd, env) =>
  mustRun("npm", [...args, "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"], { cwd, env });

/** A new repository with this working tree's files, so that a test can build and pack without touching ours. */
export async function copyOfCheckout({ withShared = false } = {}) {
  const parent = bareScratch();
  const copy = join(parent, "specsmith");
  const { stdout } = await mustRun("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: root,
  });
  for (const path of stdout.split("\0").filter((each) => each && existsSync(join(root, each)))) {
    cpSync(join(root, path), join(copy, path));
  }
  const git = (...args) =>
    mustRun("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: copy });
  await git("init", "--quiet");
  await git("add", "--all");
  await git("commit", "--quiet", "--no-gpg-sign", "--message", "Copy");
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"), "junction");
  if (withShared) symlinkSync(join(root, "../shared"), join(parent, "shared"), "junction");
  return { copy, status: async () => (await git("status", "--porcelain")).stdout };
}
