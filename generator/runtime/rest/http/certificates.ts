import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Redactor } from "../values/redactor.js";
import type { Settings } from "./settings.js";

/** As PEM text. */
export interface Certificates {
  /** Trusted beside the usual authorities. */
  readonly ca?: string;
  readonly client?: { readonly cert: string; readonly key: string };
}

function pemOf(settings: Settings, name: string): string | undefined {
  const value = settings.text(name);
  if (value === undefined || value.includes("-----BEGIN")) return value;
  try {
    return readFileSync(value, "utf8");
  } catch (error) {
    // The error's own message quotes the value, which may be a key in some other form.
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(`\`${name}\` is neither PEM text nor the path of a file that can be read (${code}).`);
  }
}

/** OpenSSL's own messages name neither the setting nor the fault. */
function parsed<Result>(parse: () => Result, fault: string): Result {
  try {
    return parse();
  } catch {
    throw new Error(fault);
  }
}

export function certificatesOf(settings: Settings, redactor: Redactor): Certificates {
  const [ca, cert, key] = ["caCert", "clientCert", "clientKey"].map((name) => pemOf(settings, name));
  if (cert === undefined && key === undefined) return { ca };
  if (cert === undefined || key === undefined) {
    throw new Error("Set both `clientCert` and `clientKey`, or neither.");
  }
  redactor.add(key);
  const certificate = parsed(() => new X509Certificate(cert), "`clientCert` holds no PEM certificate.");
  const privateKey = parsed(
    () => createPrivateKey(key),
    "`clientKey` holds no PEM private key, or one that needs a passphrase.",
  );
  if (!certificate.checkPrivateKey(privateKey))
    throw new Error("`clientKey` is not the key of `clientCert`.");
  return { ca, client: { cert, key } };
}
