import { X509Certificate } from "node:crypto";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createServer, type TLSSocket } from "node:tls";
import { selfSigned } from "./certificate.js";

/**
 * Listens on a loopback port for the one client that has this certificate, as the port takes credentials. It gives
 * the line that Terraform awaits. The certificate is pinned, since to name it as an authority makes Node parse all
 * of its root certificates, which is a third of a start.
 */
export async function listenFor(clientPem: string, accept: (socket: TLSSocket) => void): Promise<string> {
  const [client, { certificate, keyPem }] = [new X509Certificate(clientPem).raw, selfSigned()];
  const identity = { key: keyPem, cert: new X509Certificate(certificate).toString() };
  const options = {
    ...identity,
    ca: [],
    requestCert: true,
    rejectUnauthorized: false,
    ALPNProtocols: ["h2"],
    noDelay: true,
  };
  const server = createServer(options, (socket) =>
    socket.getPeerX509Certificate()?.raw.equals(client) ? accept(socket) : socket.destroy(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return `1|6|tcp|127.0.0.1:${port}|grpc|${certificate.toString("base64").replaceAll("=", "")}`;
}
