import { unescape } from "node:querystring";
import { getProxyForUrl } from "proxy-from-env";
import type { Redactor } from "../values/redactor.js";

/** The proxy for each of these origins that has one: the one given, or else the environment's. */
export function proxiesOf(
  origins: readonly string[],
  given: string | undefined,
  redactor: Redactor,
): Map<string, string> {
  const proxies = new Map<string, string>();
  for (const origin of origins) {
    const proxy = given ?? getProxyForUrl(origin);
    if (proxy === "") continue;
    if (!/^https?:\/\//i.test(proxy) || !URL.canParse(proxy)) {
      const source = given === undefined ? `The environment's proxy for ${origin}` : "`proxy`";
      throw new Error(`${source} must be an address that starts with http:// or https://.`);
    }
    const { username, password } = new URL(proxy);
    const pair = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
    if (password !== "") redactor.add([password, unescape(password), pair]);
    proxies.set(origin, proxy);
  }
  return proxies;
}
