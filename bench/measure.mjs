import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const preload = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));

/** A step that runs Node with these arguments. */
export const node = (...args) => [process.execPath, "-r", preload, ...args];

/** A native program cannot report its own peak, so Linux's high-water mark is read while it runs. */
function watchPeak(pid) {
  let kilobytes = 0;
  const timer = setInterval(() => {
    const status = existsSync(`/proc/${pid}/status`) ? readFileSync(`/proc/${pid}/status`, "utf8") : "";
    kilobytes = Math.max(kilobytes, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0));
  }, 20);
  return () => (clearInterval(timer), kilobytes);
}

async function runStep([command, ...args], options) {
  const started = performance.now();
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe", "pipe"] });
  const watched = command === process.execPath ? () => 0 : watchPeak(child.pid);
  const outputs = Promise.all(child.stdio.slice(1).map(text));
  const [status] = await once(child, "exit");
  const seconds = (performance.now() - started) / 1000;
  const kilobytes = watched();
  const [stdout, stderr, reported] = await outputs;
  if (status !== 0) throw new Error(`${[command, ...args].join(" ")} failed:\n${stdout}${stderr}`);
  return { seconds, megabytes: Math.max(kilobytes, Number(reported)) / 1024, stdout };
}

/** Runs whole processes one after another: their total time, and the highest peak of memory. */
export async function runSteps(steps, options = {}) {
  const results = [];
  for (const step of steps) results.push(await runStep(step, options));
  return {
    seconds: results.reduce((sum, { seconds }) => sum + seconds, 0),
    megabytes: Math.max(...results.map(({ megabytes }) => megabytes)),
    stdout: results.at(-1).stdout,
  };
}

const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];

/** Runs the contenders in turn, `runs` times over, so that a change in the machine's load hits them alike. */
export async function medians(contenders, runs) {
  const samples = contenders.map(() => []);
  for (let round = 0; round < runs; round++) {
    for (const [index, contender] of contenders.entries()) samples[index].push(await contender());
  }
  return samples.map((taken) => ({
    seconds: median(taken.map(({ seconds }) => seconds)),
    megabytes: median(taken.map(({ megabytes }) => megabytes)),
  }));
}

export const cost = ({ seconds, megabytes }) =>
  `${seconds.toFixed(seconds < 0.1 ? 3 : 2)} s, ${Math.round(megabytes)} MB`;

/** Prints a Markdown table row by row, as the figures come in. */
export function table(title, ...headings) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n`);
  row(...headings);
  row(...headings.map(() => "---"));
  return row;
}
