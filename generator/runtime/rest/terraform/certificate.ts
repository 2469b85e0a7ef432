// The self-signed certificate of one process. Node cannot issue one, and Terraform starts a provider several
// times for each command, so the fixed few fields are laid out here and no X.509 library is loaded.
import { generateKeyPairSync, sign } from "node:crypto";

const TAGS = {
  boolean: 1,
  integer: 2,
  bits: 3,
  octets: 4,
  oid: 6,
  text: 12,
  time: 23,
  lateTime: 24,
  sequence: 48,
  set: 49,
  dnsName: 0x82,
  version: 0xa0,
  extensions: 0xa3,
};
const OIDS = {
  ecdsaWithSha256: "2a8648ce3d040302",
  commonName: "550403",
  basicConstraints: "551d13",
  subjectAltName: "551d11",
};
/** The name by which Terraform calls every plugin. */
const HOST = Buffer.from("localhost");

function der(tag: keyof typeof TAGS, ...parts: readonly Uint8Array[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([TAGS[tag], ...size]), content]);
}

function oid(name: keyof typeof OIDS): Buffer {
  return der("oid", Buffer.from(OIDS[name], "hex"));
}

/** The key dies with the process, so the dates need not limit it. */
export function selfSigned(): { readonly certificate: Buffer; readonly keyPem: Buffer } {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const algorithm = der("sequence", oid("ecdsaWithSha256"));
  const name = der("sequence", der("set", der("sequence", oid("commonName"), der("text", HOST))));
  const extensions = [
    der("sequence", oid("basicConstraints"), der("octets", der("sequence", der("boolean", Buffer.of(255))))),
    der("sequence", oid("subjectAltName"), der("octets", der("sequence", der("dnsName", HOST)))),
  ];
  const content = der(
    "sequence",
    der("version", der("integer", Buffer.of(2))),
    der("integer", Buffer.of(1)),
    algorithm,
    name,
    der(
      "sequence",
      der("time", Buffer.from("700101000000Z")),
      der("lateTime", Buffer.from("99991231235959Z")),
    ),
    name,
    publicKey.export({ type: "spki", format: "der" }),
    der("extensions", der("sequence", ...extensions)),
  );
  return {
    certificate: der(
      "sequence",
      content,
      algorithm,
      der("bits", Buffer.of(0), sign("sha256", content, privateKey)),
    ),
    keyPem: Buffer.from(privateKey.export({ type: "pkcs8", format: "pem" })),
  };
}
