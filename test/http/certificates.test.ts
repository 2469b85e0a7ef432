import { connect as connectSocket } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { apiServer, reply } from "../provider/support/api-server";
import { connect, selfSigned } from "./support";

const ok = () => reply(200, { access_token: "issued-token" });

async function mutualTls(options) {
  const [own, client] = await Promise.all([selfSigned("server"), selfSigned("client")]);
  const start = () =>
    apiServer(ok, { key: own.key, cert: own.cert, ca: client.cert, requestCert: true, ...options });
  const given = { caCert: own.cert, clientCert: client.cert, clientKey: client.key };
  return { own, client, given, start, server: await start() };
}

async function proxyServer() {
  const proxy = await apiServer(ok);
  const tunnels = [];
  proxy.server.on("connect", ({ url }, socket) => {
    tunnels.push(`https://${url}`);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const onward = connectSocket(Number(url.split(":")[1]), "127.0.0.1");
    for (const end of [socket, onward]) end.on("error", () => {});
    socket.pipe(onward).pipe(socket);
  });
  return { ...proxy, tunnels };
}

test("a private CA is trusted only when given, as text or as a file", async () => {
  const { key, cert, certFile } = await selfSigned("server");
  const { url, requests } = await apiServer(ok, { key, cert });
  expect(await connect({ url }).failure("POST")).toMatchObject({
    message: expect.stringContaining("self-signed certificate"),
    progress: "refused",
  });
  for (const caCert of [cert, certFile]) await connect({ url, caCert }).send();
  expect(requests).toHaveLength(2);
});

test.each(["TLSv1.2", "TLSv1.3"])(
  "%s: a client certificate is shown, from text or files",
  async (version) => {
    const { server, client, given } = await mutualTls({ minVersion: version, maxVersion: version });
    const { url } = server;
    expect(await connect({ url, caCert: given.caCert }).failure("POST")).toEqual({
      message: expect.stringContaining("set `clientCert` and `clientKey`"),
      progress: "refused",
    });
    await connect({ url, ...given }).send();
    await connect({ url, ...given, clientCert: client.certFile, clientKey: client.keyFile }).send();
    expect(server.requests).toHaveLength(2);
  },
);

test("a faulty certificate setting is named, and never quoted", async () => {
  const [{ cert, key }, other] = await Promise.all([selfSigned("one"), selfSigned("other")]);
  const faults = [
    [{ clientCert: cert }, "Set both `clientCert` and `clientKey`, or neither."],
    [{ clientKey: key }, "Set both `clientCert` and `clientKey`, or neither."],
    [{ clientCert: key, clientKey: key }, "`clientCert` holds no PEM certificate."],
    [{ clientCert: cert, clientKey: cert }, "`clientKey` holds no PEM private key"],
    [{ clientCert: cert, clientKey: other.key }, "`clientKey` is not the key of `clientCert`."],
    [
      { clientCert: cert, clientKey: "bm8gUEVN" },
      /^`clientKey` is neither PEM text nor .* read \(ENOENT\)\.$/,
    ],
    [{ caCert: "missing.pem" }, "`caCert` is neither"],
  ];
  for (const [given, message] of faults) {
    expect(() => connect({ url: "https://127.0.0.1", ...given })).toThrow(message);
  }
});

test("a token endpoint elsewhere is reached under the same CA, certificate and proxy", async () => {
  const { server, start, given } = await mutualTls();
  const [issuer, proxy] = [await start(), await proxyServer()];
  await connect({ ...given, url: server.url, proxy: proxy.url, clientId: "me", tokenUrl: issuer.url }).send();
  expect(proxy.tunnels).toEqual([issuer.url, server.url]);
  // With no secret, the certificate stands for the client.
  expect(issuer.requests.map(({ text }) => text)).toEqual(["grant_type=client_credentials&client_id=me"]);
  expect(server.requests[0].headers.authorization).toBe("Bearer issued-token");
});

test.each(["setting", "environment"])(
  "the %s's proxy forwards HTTP, and its password is hidden",
  async (from) => {
    const [plain, proxy] = [await apiServer(ok), await proxyServer()];
    const address = proxy.url.replace("//", "//me:pass%40phrase@");
    onTestFinished(() => vi.unstubAllEnvs());
    for (const name of ["no_proxy", "NO_PROXY", "npm_config_no_proxy", "npm_config_http_proxy"])
      vi.stubEnv(name, "");
    if (from === "environment") vi.stubEnv("http_proxy", address);
    const { send, redactor } = connect({ url: plain.url, ...(from === "setting" && { proxy: address }) });
    await send();
    expect([proxy.requests.map(({ url }) => url), plain.requests]).toEqual([[`${plain.url}/things`], []]);
    const sent = proxy.requests[0].headers["proxy-authorization"];
    expect(redactor.redact(`${sent} pass@phrase pass%40phrase`)).toBe("Basic [secret] [secret] [secret]");
  },
);
