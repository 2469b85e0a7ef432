import { LocalClient } from "../grpc/services.js";
import { ENGINE, WARNING_SEVERITY } from "./protocol.js";

const LOG_TIMEOUT_MS = 10_000;

/** Sends warnings to the engine, in order, which shows each under its resource. */
export class EngineLog {
  #address: string | undefined;
  #client: LocalClient<typeof ENGINE.methods> | undefined;
  #sending: Promise<void> = Promise.resolve();

  /** A plugin that was started by hand has no address until the engine attaches to it. */
  constructor(address: string | undefined) {
    this.#address = address;
  }

  attach(address: string): void {
    this.#address = address;
    this.#client = undefined;
  }

  warn(urn: string, message: string): void {
    this.#sending = this.#sending
      .then(() => this.#send(urn, message))
      // A log that cannot be reached must neither fail the operation nor lose the warning.
      .catch(() => console.error(`warning: ${message}`));
  }

  /** Settles once the engine has every warning so far. */
  flushed(): Promise<void> {
    return this.#sending;
  }

  async #send(urn: string, message: string): Promise<void> {
    if (this.#address === undefined) throw new Error("No engine is attached.");
    this.#client ??= new LocalClient(ENGINE, this.#address);
    await this.#client.call("Log", { severity: WARNING_SEVERITY, message, urn }, LOG_TIMEOUT_MS);
  }
}
