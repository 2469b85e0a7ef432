import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { crd } from "../kubernetes/programs";
import { root, scratch, writeTree } from "../support/paths";
import { cli, generate, run, specsmith } from "../support/run";

const INSPECT = ["inspect", join(root, "test/cases/26-rest-allof-readonly/input.yaml"), "--json"];
const BREAKING_DIFF = ["diff", "old.json", "new.json"];
let cwd;

beforeAll(async () => {
  cwd = writeTree(scratch(), {
    "old.json": crd(),
    "new.json": crd({ spec: { colour: { type: "string" } } }),
    "widget.json": { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a" } },
  });
  await generate(["old.json"], { cwd });
});

/** Runs `script` in a shell, with the command as "$@". */
const inShell = (script, args) =>
  run("bash", ["-c", script, "bash", process.execPath, cli, ...args], { cwd });

test
  .skipIf(!existsSync("/dev/full"))
  .for([
    [["convert", "widget.json"]],
    [INSPECT],
    [BREAKING_DIFF],
    [["generate", "old.json"]],
    [["--version"]],
  ])("%j fails on a full disk", async ([args]) => {
  expect(await inShell('"$@" > /dev/full', args)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(
      /^error\[unwritable\]: Standard output cannot be written: ENOSPC.*\n.*\n$/m,
    ),
  });
});

test("a file gets the whole result, or the command fails", async () => {
  expect((await inShell('"$@" > whole.json', INSPECT)).status).toBe(0);
  expect(readFileSync(join(cwd, "whole.json"), "utf8")).toBe((await specsmith(INSPECT)).stdout);
  expect(await inShell('ulimit -f 1; "$@" > part.json', INSPECT)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Standard output cannot be written: EFBIG"),
  });
});

async function intoClosedPipe(args, folder = cwd) {
  const child = spawn(process.execPath, [cli, ...args], { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  return { status, stderr: stderr.join("") };
}

test("a closed pipe is quiet, and keeps the command's answer", async () => {
  expect(await intoClosedPipe(INSPECT)).toEqual({ status: 0, stderr: "" });
  expect(await intoClosedPipe(BREAKING_DIFF)).toEqual({ status: 1, stderr: "" });
});

test("a closed pipe does not stop later packages from being built", async () => {
  // Formatting waits for the event loop, which is when a write's error is heard of.
  const packages = ["first", "last"].map((name) => ({ name, inputs: ["crd.json"], format: true }));
  const folder = writeTree(scratch(), { "crd.json": crd(), "specsmith.yaml": { packages } });
  expect(await intoClosedPipe(["generate"], folder)).toEqual({ status: 0, stderr: "" });
  expect(existsSync(join(folder, "sdk/last/package.json"))).toBe(true);
});
