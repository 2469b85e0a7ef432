import { rootCertificates } from "node:tls";
import type { buildConnector, Dispatcher, Pool } from "undici";
import type { Connection } from "./connection.js";

/** Shorter than any server's own limit, so that a create is never sent down a socket that is being closed. */
const KEEP_ALIVE_MS = 750;

/**
 * TLS 1.3 refuses a client's certificate only after the client has finished its handshake. Node reports that
 * alert and leaves the socket open, and undici would then report the close that follows in its place.
 */
function endingOnAlert(connect: buildConnector.connector): buildConnector.connector {
  return (options, done) =>
    connect(options, (...result) => {
      const [, socket] = result;
      socket?.once("error", (error) => socket.destroy(error));
      done(...result);
    });
}

/** The sockets to one origin. undici is loaded here, as a preview with nothing to read never needs it. */
export async function dispatcherFor(origin: string, connection: Connection): Promise<Dispatcher> {
  const undici = await import("undici");
  const { certificates, proxies, parallel } = connection;
  const trust = certificates.ca === undefined ? {} : { ca: [...rootCertificates, certificates.ca] };
  const tls = { ...trust, ...certificates.client };
  const pool = (to: string | URL, { connect }: Pool.Options): Pool =>
    new undici.Pool(to, {
      connect: endingOnAlert(connect as buildConnector.connector),
      connections: parallel,
      keepAliveTimeout: KEEP_ALIVE_MS,
      keepAliveMaxTimeout: KEEP_ALIVE_MS,
    });
  const uri = proxies.get(origin);
  if (uri === undefined) return pool(origin, { connect: undici.buildConnector(tls) });
  // Plain HTTP is forwarded, as curl does it; HTTPS is tunnelled regardless.
  return new undici.ProxyAgent({ uri, factory: pool, requestTls: tls, proxyTls: trust, proxyTunnel: false });
}
