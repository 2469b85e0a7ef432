// Spares the copies of a message that grpc-js would hold, each as large as the message. Both ways rest on details of
// the pinned version, which the tests of the service check.
import type { ServerUnaryCall } from "@grpc/grpc-js";
import type { Writes } from "./messages.js";

interface Internals {
  readonly call?: { readonly decoder?: { readonly readPartialMessage?: unknown[] } };
}

/** grpc-js joins the frames of a request, and then keeps them until the call ends. */
export function dropFrames(call: ServerUnaryCall<unknown, unknown>): void {
  (call as unknown as Internals).call?.decoder?.readPartialMessage?.splice(0);
}

/** grpc-js only measures an encoded answer and copies it behind a header, so this stand-in is written straight there. */
export function encodedInPlace<Written>(content: Writes<Written>, value: Written): Buffer {
  const byteLength = content.size(value);
  const copy = (target: Buffer, start: number): number => content.write(target, value, start + byteLength);
  return { byteLength, copy } as Buffer;
}
