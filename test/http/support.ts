import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connectionOf } from "../../generator/runtime/rest/http/connection";
import { Deadline } from "../../generator/runtime/rest/http/deadline";
import { progressOf, Transport } from "../../generator/runtime/rest/http/transport";
import { Redactor } from "../../generator/runtime/rest/values/redactor";
import { scratch } from "../support/paths";
import { mustRun } from "../support/run";

export const BEARER = { in: "header", name: "Authorization", prefix: "Bearer ", setting: "token" };
export const OAUTH2 = {
  in: "oauth2",
  clientId: "clientId",
  clientSecret: "clientSecret",
  tokenUrl: "tokenUrl",
  scopes: "scopes",
};

/** A description with every setting that a connection knows, and no resources. */
export function apiWith({ tokenUrl = "/token", ...rest } = {}) {
  const plain = ["url", "caCert", "clientCert", "proxy", "user", "scopes"];
  const secret = ["headers", "clientKey", "key", "password", "clientSecret"];
  return {
    name: "acme",
    settings: [
      ...plain.map((name) => ({ name })),
      ...secret.map((name) => ({ name, secret: true })),
      { name: "token", secret: true, env: ["ACME_TOKEN"] },
      { name: "clientId", env: ["ACME_CLIENT_ID"] },
      { name: "tokenUrl", default: tokenUrl },
    ],
    credentials: [OAUTH2, BEARER],
    types: [],
    resources: [],
    functions: [],
    ...rest,
  };
}

/** A transport under these settings. `send` gives the response, and `failure` the message and the progress. */
export function connect(given, { env = {}, clock, ...description } = {}) {
  const redactor = new Redactor();
  const connection = connectionOf(apiWith(description), given, env, redactor);
  const transport = new Transport(connection);
  const send = (
    method = "GET",
    { headers = [], signal = new AbortController().signal, url, wantsJson } = {},
  ) =>
    transport.exchange(
      { method, url: new URL(url ?? `${connection.baseUrl}/things`), headers: new Map(headers), wantsJson },
      new Deadline(600, signal, clock),
    );
  const failure = (...request) =>
    send(...request).then(
      ({ status }) => Promise.reject(new Error(`The request was answered with ${status}.`)),
      (error) => ({ message: error.message, progress: progressOf(error) }),
    );
  return { connection, redactor, send, failure };
}

/** A certificate for 127.0.0.1 that is its own authority, as PEM text and as files. */
export async function selfSigned(name) {
  const [keyFile, certFile] = ["key.pem", "cert.pem"].map((file) => join(scratch(), file));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -addext subjectAltName=IP:127.0.0.1`;
  await mustRun("openssl", [...request.split(" "), "-keyout", keyFile, "-out", certFile]);
  return { keyFile, certFile, key: readFileSync(keyFile, "utf8"), cert: readFileSync(certFile, "utf8") };
}
