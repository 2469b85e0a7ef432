import { asArray, asObject, asString, type SourceDocument } from "../../../load/document.js";
import { serverUrls, type Operation } from "./operations.js";

export function titleOf({ value }: SourceDocument): string {
  return asString(asObject(asObject(value).info).title) ?? "";
}

export function versionOf({ value }: SourceDocument): string {
  const { version } = asObject(asObject(value).info);
  return typeof version === "string" || typeof version === "number" ? String(version) : "";
}

/** The default base URL, which may be only a path. */
export function serverOf(document: SourceDocument, operations: readonly Operation[]): string | undefined {
  const { swagger, host, basePath, schemes, servers } = asObject(document.value);
  const onEveryPath = operations.every((each) => each.servers.length > 0)
    ? operations[0]?.servers[0]
    : undefined;
  if (swagger === undefined) return (serverUrls(servers)[0] ?? onEveryPath) || undefined;
  const offered = asArray(schemes);
  const scheme = offered.includes("http") && !offered.includes("https") ? "http" : "https";
  const path = (asString(basePath) ?? "").replace(/\/$/, "").replace(/^(?=[^/])/, "/");
  return (asString(host) ? `${scheme}://${String(host)}${path}` : path) || undefined;
}
