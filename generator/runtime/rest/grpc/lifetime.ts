// What every plugin process does around its services.
import { setFlagsFromString } from "node:v8";

const ORPHAN_CHECK_MS = 2000;

/** Node compiles its own modules anew once a flag has changed, so this comes after they are loaded. */
export function prepareProcess(): void {
  // An engine may show all of stderr to the user, who can do nothing about a library's notices.
  process.removeAllListeners("warning");
  // By default V8 lets garbage grow to three times what is in use, which a large answer makes hundreds of megabytes.
  setFlagsFromString("--heap-growing-percent=20");
  // The HTTP parser is WebAssembly, and optimising it takes 25 MB for no gain in speed.
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
}

/** Calls `stop` when the process is told to end, or its engine has died. */
export function whenAbandoned(stop: () => void): void {
  process.on("SIGTERM", stop);
  const engine = process.ppid;
  setInterval(() => process.ppid !== engine && stop(), ORPHAN_CHECK_MS).unref();
}
