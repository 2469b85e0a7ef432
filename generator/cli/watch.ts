import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { watch, type FSWatcher } from "chokidar";
import { isLocal } from "../load/input.js";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { CONFIG_FILE } from "../pipeline/config.js";
import type { GenerateOptions } from "../pipeline/options.js";
import {
  configPaths,
  fingerprintOf,
  isWithin,
  watchedPathsOf,
  type WatchedPaths,
} from "../pipeline/watched-paths.js";
import { buildPackages } from "./build.js";
import { printDiagnostics, reportFailure } from "./terminal.js";

type Plan = () => Promise<GenerateOptions[]>;

interface Survey {
  readonly watched: readonly WatchedPaths[];
  /** Each package, by a text that changes with its options and its files. */
  readonly states: ReadonlyMap<string, GenerateOptions>;
  readonly failure?: SpecsmithError;
}

/** An editor or a checkout changes files in a burst. */
const SETTLE_MS = 150;
/** Faults in the command itself, which end it at the start. */
const HOPELESS: ReadonlySet<string> = new Set(["no-input", "not-found", "invalid-option", "cannot-watch"]);
/** The folders that a search for inputs passes over. */
const PASSED_OVER = /[/\\](?:node_modules|\.[^/\\]+)(?:[/\\]|$)/;

function refuseUnwatchable(options: GenerateOptions, config: string | undefined): void {
  const { check, cluster, inputs = [], overrides, templates } = options;
  const refuse = (message: string, fix: string): never => {
    throw new SpecsmithError({ code: "cannot-watch", message, fix });
  };
  if (check) refuse("--check answers once, so it does not go with --watch.", "Use one or the other.");
  if (cluster)
    refuse(
      "A cluster cannot be watched.",
      "Save its CRDs with kubectl get crds -o yaml, and name that file.",
    );
  if (inputs.includes("-")) refuse("Standard input cannot be watched.", "Save it to a file, and name that.");
  const hasLocalInput = inputs.some((input) => typeof input === "string" && isLocal(input));
  if (!(config ?? overrides ?? templates ?? hasLocalInput)) {
    refuse("Only files on this machine can be watched, and no input is one.", "Name a local copy.");
  }
}

function nearestFolder(path: string): string {
  const parent = dirname(path);
  return existsSync(parent) ? parent : nearestFolder(parent);
}

/** Watches from above, so that a path is seen when it is made, replaced or removed, as well as edited. */
async function startWatcher(watched: readonly WatchedPaths[], onEvent: () => void): Promise<FSWatcher> {
  const folders = watched.flatMap((each) => each.folders);
  const targets = [...folders, ...watched.flatMap(({ files }) => files)];
  const onTheWay = new Set<string>();
  for (let path of targets) for (; !onTheWay.has(path); path = dirname(path)) onTheWay.add(path);
  const isWanted = (path: string): boolean =>
    onTheWay.has(path) ||
    folders.some((folder) => isWithin(path, folder) && !PASSED_OVER.test(path.slice(folder.length)));
  const roots = [...new Set(targets.map(nearestFolder))];
  const watcher = watch(
    roots.filter((root) => !roots.some((other) => other !== root && isWithin(root, other))),
    { ignoreInitial: true, ignored: (path) => !isWanted(resolve(path)) },
  );
  watcher.on("all", onEvent).on("error", (error) => {
    const message = `Some changes may go unseen: ${messageOf(error)}.`;
    printDiagnostics([{ severity: "warning", code: "cannot-watch", message }]);
  });
  await new Promise<void>((ready) => watcher.once("ready", ready));
  return watcher;
}

class Session {
  readonly #plan: Plan;
  readonly #config: string | undefined;
  #watcher: FSWatcher | undefined;
  /** The keys of `states`, as last built. */
  #built = new Set<string>();
  #wake = (): void => {};

  constructor(plan: Plan, config: string | undefined) {
    this.#plan = plan;
    this.#config = config;
  }

  async run(): Promise<never> {
    for (;;) {
      const changed = new Promise<void>((wake) => (this.#wake = wake));
      await this.#round();
      await changed;
      await sleep(SETTLE_MS);
    }
  }

  async #round(): Promise<void> {
    // Each round has a new watcher, and chokidar would give it the old one's handle on a folder that is gone.
    await this.#watcher?.close();
    const { watched } = await this.#survey();
    this.#watcher = await startWatcher(watched, () => this.#wake());
    // Looking again, now that the watcher runs, lets no change fall between the two.
    const { watched: current, states, failure } = await this.#survey();
    if (!isDeepStrictEqual(current, watched)) return this.#wake();

    const stale = [...states].filter(([state]) => !this.#built.has(state)).map(([, options]) => options);
    this.#built = new Set(states.keys());
    if (failure) reportFailure(failure);
    await buildPackages(stale);
    if (failure ?? stale.length > 0) console.error("Watching for changes. Press Ctrl+C to stop.");
  }

  async #survey(): Promise<Survey> {
    const watched = this.#config ? [await configPaths(this.#config)] : [];
    const states = new Map<string, GenerateOptions>();
    try {
      for (const options of await this.#plan()) {
        refuseUnwatchable(options, this.#config);
        const paths = await watchedPathsOf(options);
        watched.push(paths);
        states.set(JSON.stringify(options) + fingerprintOf(paths), options);
      }
      return { watched, states };
    } catch (error) {
      if (!(error instanceof SpecsmithError)) throw error;
      if (!this.#watcher && error.diagnostics.some(({ code }) => HOPELESS.has(code))) throw error;
      return { watched, states, failure: error };
    }
  }
}

/** Builds the packages, and then each one again whenever what it is made from changes. */
export function watchPackages(plan: Plan, fromConfig: false | { readonly config?: string }): Promise<never> {
  return new Session(plan, fromConfig ? (fromConfig.config ?? CONFIG_FILE) : undefined).run();
}
