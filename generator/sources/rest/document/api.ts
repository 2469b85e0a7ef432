import type { Credential } from "../../../model/rest-api.js";
import { OperationIndex } from "./operations.js";
import { Payloads } from "./payloads.js";

/** The documents as they have been read. */
export interface Api {
  /** Their paths are below `basePath`. */
  readonly operations: OperationIndex;
  readonly payloads: Payloads;
  readonly basePath: string;
  readonly credentials: readonly Credential[];
  /** The provider's setting that fills a parameter, by the parameter's name. */
  readonly settingFor: ReadonlyMap<string, string>;
}
