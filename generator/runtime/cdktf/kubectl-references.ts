// `kubectl_manifest` keeps no copy of the live object. What the program has not set is read by the Kubernetes provider.
import { Fn, Token, type IResolvable } from "cdktf";
import { isKind, type Owner } from "./carrier.js";
import { isOpaque } from "./object-metadata.js";
import { isNamespaced, readBack, type Lookup } from "./readback.js";
import { descend, type Path } from "./references.js";
import { secretField } from "./secret-carrier.js";
import { notesOf } from "./stack-notes.js";
import type { Values } from "./tables.js";

const ATTRIBUTES: ReadonlySet<unknown> = new Set(["name", "namespace", "uid"]);

/** The server may add to a list, a map or an object, but keeps a plain value. */
function setsValueAt(object: unknown, path: Path): boolean {
  const value = path.reduce(
    (node, step) => (isOpaque(node) ? undefined : (node as Values | undefined)?.[step]),
    object,
  );
  return value !== undefined && typeof value !== "object" && value !== "";
}

function lookup(owner: Owner, isSecret: boolean): Lookup {
  const attribute = (name: string): IResolvable => owner.interpolationForAttribute(name);
  const own = notesOf(owner).kubectlProviders.find(({ alias }) => alias === owner.provider?.alias);
  const metadata = {
    name: attribute("name"),
    namespace: isNamespaced(owner) ? attribute("namespace") : undefined,
  };
  const { apiVersion, kind } = owner.written;
  return isSecret
    ? { type: "kubernetes_secret_v1", provider: own?.reader, body: { metadata } }
    : {
        type: "kubernetes_resource",
        provider: own?.reader,
        body: { api_version: apiVersion, kind, metadata },
      };
}

export function kubectlField(owner: Owner, path: Path): IResolvable {
  const [field, key, ...rest] = path;
  if (field === "metadata" && ATTRIBUTES.has(key) && rest.length === 0)
    return owner.interpolationForAttribute(String(key));
  const { written } = owner;
  const isSecret = isKind(owner, "v1", "Secret");
  const sent = (attribute: string): IResolvable =>
    Token.asAny(Fn.yamldecode(Token.asString(owner.interpolationForAttribute(attribute))));
  if (isSecret && (field === "data" || field === "stringData")) {
    const isSet = key !== undefined && ["data", "stringData"].some((map) => setsValueAt(written, [map, key]));
    // `yaml_body` is sensitive, and so is all that comes from it.
    const value = isSet && descend(sent("yaml_body"), ["data", key]);
    if (value) return field === "data" ? value : Token.asAny(Fn.base64decode(Token.asString(value)));
  } else if (setsValueAt(written, path)) return descend(sent("yaml_body_parsed"), path);

  const live = (attribute: string): IResolvable => readBack(owner, attribute, () => lookup(owner, isSecret));
  if (!isSecret) return descend(live("object"), path);
  return field === undefined ? Token.asAny(owner.fqn) : secretField(live, path);
}
