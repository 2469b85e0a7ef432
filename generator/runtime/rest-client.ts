import type createClient from "openapi-fetch";
import type { RestApi } from "../model/rest-api.js";
import { Deadline } from "./rest/http/deadline.js";
import { Redactor } from "./rest/values/redactor.js";
import { connectionOf } from "./rest/http/connection.js";
import { Transport, type ApiRequest } from "./rest/http/transport.js";
import type { Fields } from "./rest/values/value.js";

const TIMEOUT_SECONDS = 300;
const WITHOUT_BODY = [204, 205, 304];

/** A `fetch` with the provider's credentials, certificates and proxy. It follows no redirect, so they go nowhere else. */
function fetchThrough(transport: Transport): (request: Request) => Promise<Response> {
  return async (request) => {
    const { status, headers, text } = await transport.exchange(
      {
        method: request.method as ApiRequest["method"],
        url: new URL(request.url),
        headers: new Map(request.headers),
        body: request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
      },
      new Deadline(TIMEOUT_SECONDS, request.signal),
    );
    return new Response(WITHOUT_BODY.includes(status) ? null : text, { status, headers: [...headers] });
  };
}

/** `basePath` goes between the URL and the document's paths, with each parameter's setting in its braces. */
export function clientFactory(
  createFetchClient: typeof createClient,
  api: RestApi,
  basePath: string,
): (settings?: Fields) => unknown {
  return (settings = {}) => {
    const connection = connectionOf(api, settings, process.env, new Redactor());
    const prefix = basePath.replace(/\{(\w+)\}/g, (_, name: string) =>
      encodeURIComponent(String(connection.settings[name])),
    );
    return createFetchClient({
      baseUrl: connection.baseUrl + prefix,
      fetch: fetchThrough(new Transport(connection)),
    });
  };
}
