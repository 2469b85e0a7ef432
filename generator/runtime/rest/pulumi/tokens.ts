import { lowerFirst } from "../../../model/identifiers.js";

/**
 * What every SDK asks the engine for. No published plugin has this version or a later one, and the engine
 * cannot download from this scheme, so a missing plugin is an error and never somebody else's plugin.
 */
export const PLUGIN_VERSION = "9000.0.0-specsmith";
export const PLUGIN_DOWNLOAD_URL = "add-this-plugin-to-pulumi-yaml://see-the-package-readme";

/** Tokens are in users' state, so these forms never change. */
export function resourceToken(provider: string, name: string): string {
  return `${provider}:index/${lowerFirst(name)}:${name}`;
}

export function functionToken(provider: string, name: string): string {
  return `${provider}:index/${name}:${name}`;
}
