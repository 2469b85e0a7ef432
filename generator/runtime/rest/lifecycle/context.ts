import type { ApiResource } from "../../../model/rest-api.js";
import type { CallContext } from "../http/call-context.js";
import type { Remedy } from "../values/refusal.js";
import type { Fields, Value } from "../values/value.js";
import type { Holdings } from "./holdings.js";

/** What one request from the engine needs in order to work on one resource. */
export interface ResourceContext extends CallContext {
  readonly resource: ApiResource;
  readonly holdings: Holdings;
  /** The engine's name for the resource, and for the stack that it is in. */
  readonly owner: string;
  readonly stack: string;
  /** When planning began, where a plan records every holder. An older record is then of a resource that has left. */
  readonly plannedAt?: number;
  readonly warn: (message: string, remedy?: Remedy) => void;
  /** Whether the program has marked any part of a top-level field as secret. */
  readonly isMarkedSecret: (name: string) => boolean;
  /** Whether it has marked the whole value at a path. */
  readonly isMarkedSecretAt: (path: string) => boolean;
  /** Tells the engine's layer of what the API has shown, before a message can quote a secret in it. */
  readonly noteSecrets: (fields: Fields, address: readonly Value[]) => void;
}
