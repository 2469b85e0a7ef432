// A large message leaves several times its size in garbage, which V8 may keep until well into the next step.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** From this size, a collection takes a small part of the time that the message does. */
const LARGE_BYTES = 8 * 2 ** 20;

let collect: (() => void) | undefined;

export function collectIfLarge(messageBytes: number): void {
  if (messageBytes < LARGE_BYTES) return;
  if (!collect) {
    // The flag gives `gc` only to contexts that are made after it.
    setFlagsFromString("--expose-gc");
    collect = runInNewContext("globalThis.gc") as (() => void) | undefined;
  }
  collect?.();
}
