import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default function setup(project) {
  const { root } = project.config;
  execFileSync(process.execPath, [join(root, "scripts/build.mjs")], { stdio: "inherit" });
  if (!existsSync(join(root, "../shared/specs"))) {
    console.warn("../shared is absent: the tests on third-party documents are skipped (they fail in CI).");
  }
  const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "specsmith-test-")));
  process.env.SPECSMITH_SCRATCH = scratchRoot;
  project.provide("acceptGoldens", project.config.snapshotOptions.updateSnapshot === "all");
  // Keeps tests out of the user's own cache.
  process.env.SPECSMITH_CACHE = join(scratchRoot, "cache");
  return () => rmSync(scratchRoot, { recursive: true, force: true });
}
