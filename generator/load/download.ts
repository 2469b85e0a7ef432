import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { isOffline } from "./cache.js";
import { checkSize, LIMITS } from "./limits.js";

/** A URL as it may be shown: credentials travel in the user part and in the query. */
export function publicUrl(url: URL): string {
  return url.origin + url.pathname;
}

export async function download(url: URL): Promise<Buffer> {
  const file = publicUrl(url);
  const unavailable = (message: string, fix: string): SpecsmithError =>
    new SpecsmithError({ code: "unavailable", file, message, fix });
  if (isOffline()) {
    throw unavailable(
      "It was not fetched, because SPECSMITH_OFFLINE is set.",
      "Unset it, or use a local copy.",
    );
  }
  const { fetch, Agent, ProxyAgent } = await import("undici");
  const proxy = (await import("proxy-from-env")).getProxyForUrl(url.href);
  const dispatcher = proxy ? new ProxyAgent(proxy) : new Agent();
  try {
    const login = decodeURIComponent(`${url.username}:${url.password}`);
    const response = await fetch(file + url.search, {
      dispatcher,
      headers: url.username ? { authorization: `Basic ${Buffer.from(login).toString("base64")}` } : {},
      signal: AbortSignal.timeout(LIMITS.downloadSeconds * 1000),
    });
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    checkSize(file, Number(response.headers.get("content-length")));
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      checkSize(file, (size += chunk.length));
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof SpecsmithError) throw error;
    throw unavailable(
      `It cannot be fetched: ${messageOf(error)}.`,
      "Check the address, or use a local copy.",
    );
  } finally {
    await dispatcher.destroy();
  }
}
