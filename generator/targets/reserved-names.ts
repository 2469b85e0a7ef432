/** Names that the engines keep for themselves. One list serves all, so that a name is the same under each. */
export const RESERVED_NAMES = {
  settings: ["version", "pluginDownloadURL", "id", "urn", "pulumi"],
  fields: ["id", "urn", "getProvider", "pulumi"],
} as const;
