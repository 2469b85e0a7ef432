// Follows each page as a new user would, in a folder that starts with the files of `fixtures.ts`:
// - a block whose first line is a comment with a file name, such as `# overrides.yaml`, is saved under that name;
// - in `sh` blocks, every command that calls specsmith is run, and must exit with 0 or a "no" (1);
// - every `ts` block is compiled against the packages generated so far, unless it is marked `ts fragment`.
import { chmodSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, test } from "vitest";
import configSchema from "../../schemas/config.schema.json";
import { linkPackage } from "../support/downloads";
import { listTree, root, scratch, writeTree } from "../support/paths";
import { cli, run, specsmith } from "../support/run";
import { typecheck } from "../support/typecheck";
import { fixtures, standIns } from "./fixtures";

const pages = ["README.md", "CHANGELOG.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
const read = (page) => readFileSync(join(root, page), "utf8");

/** These need a cluster, a registry or a user at the keyboard. They have tests of their own; here their flags are checked. */
const NEEDS_OUTSIDE = /--cluster|--watch|https?:\/\/|npm:|generate --provider/;

async function runCommand(command, cwd, bin) {
  if (NEEDS_OUTSIDE.test(command)) {
    const { stdout: help } = await specsmith([/specsmith (\w+)/.exec(command)[1], "--help"]);
    for (const [flag] of command.slice(command.indexOf("specsmith")).matchAll(/--[\w-]+/g))
      expect(help, command).toContain(flag);
    return;
  }
  const env = { PATH: `${bin}${delimiter}${process.env.PATH}` };
  const { status, stderr } = await run(
    "bash",
    ["-o", "pipefail", "-c", command.replaceAll("npx specsmith", "specsmith")],
    { cwd, env },
  );
  expect(status, `${command}\n${stderr}`).toBeLessThan(2);
}

function linkGenerated(cwd) {
  for (const path of listTree(cwd).filter((each) => each.endsWith(".specsmith-manifest.json"))) {
    const folder = join(cwd, dirname(path));
    // A Terraform provider is no npm package.
    if (!existsSync(join(folder, "package.json"))) continue;
    const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    if (!existsSync(join(cwd, "node_modules", name))) linkPackage(cwd, name, folder);
  }
}

test.for(pages)("%s: its commands run and its code compiles", async (page) => {
  const programs = { ...standIns, specsmith: `exec "${process.execPath}" "${cli}" "$@"` };
  const bin = scratch();
  for (const [name, script] of Object.entries(programs)) {
    chmodSync(join(writeTree(bin, { [name]: `#!/bin/sh\n${script}\n` }), name), 0o755);
  }
  const cwd = writeTree(scratch(), fixtures);
  const files = [];
  for (const [, language, body] of read(page).matchAll(/^```(.*)\n([^]*?)^```$/gm)) {
    const saveAs = /^(?:#|\/\/) ([\w./-]+\.\w+)\n/.exec(body)?.[1];
    if (saveAs) writeTree(cwd, { [saveAs]: body });
    if (language === "ts") writeTree(cwd, { [(files[files.length] = `block-${files.length}.mts`)]: body });
    if (language !== "sh") continue;
    const commands = body
      .replaceAll("\\\n", "")
      .split("\n")
      .filter((line) => /(?:^|\| *|npx )specsmith \w/.test(line));
    for (const command of commands) await runCommand(command, cwd, bin);
  }
  linkGenerated(cwd);
  // The library's own types are checked where it is installed; here its source stands for it.
  const options = {
    module: "preserve",
    moduleResolution: "bundler",
    lib: ["es2023", "esnext.disposable"],
    skipLibCheck: true,
    paths: { specsmith: [join(root, "generator/index.ts")] },
  };
  expect(files.length > 0 ? await typecheck(cwd, { files, options }) : []).toEqual([]);
});

test.for(pages)("%s: its links lead somewhere", (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const anchors = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchors(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  expect(pages.filter((page) => page !== "README.md" && !read("README.md").includes(`(${page})`))).toEqual(
    [],
  );
});

test("every command has examples, and the reference names every flag and config key", async () => {
  const reference = read("docs/reference.md");
  const commands = [...(await specsmith(["--help"])).stdout.matchAll(/^ {2}(\w+) \[options\]/gm)].map(
    ([, name]) => name,
  );
  expect(commands.toSorted()).toEqual(["convert", "diff", "generate", "init", "inspect"]);
  for (const command of commands) {
    const { stdout } = await specsmith([command, "--help"]);
    expect(stdout).toMatch(new RegExp(`Examples:\\n[^]*specsmith ${command}`));
    const section = reference.split(/^## /m).find((text) => text.startsWith(command));
    for (const [, flag] of stdout.matchAll(/^ {2}(--[\w-]+)/gm))
      expect(section, command).toContain(`\`${flag}`);
  }
  for (const key of Object.keys(configSchema.definitions.package.properties))
    expect(reference).toContain(`\`${key}\``);
});
