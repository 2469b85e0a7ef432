// A plan prints every value of a `kubernetes_manifest`, but hides the data of a `kubernetes_secret_v1`.
import { Fn, Token, type IResolvable } from "cdktf";
import { metadataOf, type Carrier } from "./carrier.js";
import { isOpaque } from "./object-metadata.js";
import { descend, type Path } from "./references.js";
import { encodedMap } from "./secret-data.js";

const METADATA_ARGUMENTS: ReadonlySet<string> = new Set([
  "annotations",
  "generateName",
  "labels",
  "name",
  "namespace",
]);
const MANIFEST_OPTIONS = ["computedFields", "fieldManager", "wait"] as const;
/** Its data is its controller's. */
const TOKEN_TYPE = "kubernetes.io/service-account-token";

/** As on the API server, `stringData` wins where both have a key. The provider would prefer the binary value. */
function withoutKeysOf(data: unknown, stringData: unknown): unknown {
  if (!data || !stringData || isOpaque(data)) return data;
  return Object.fromEntries(Object.entries(data).filter(([key]) => !Object.hasOwn(stringData, key)));
}

/** A field of a Secret, from the attributes that both the resource and the data source have. */
export function secretField(attribute: (name: string) => IResolvable, [field, ...rest]: Path): IResolvable {
  if (field === "apiVersion" || field === "kind") return Token.asAny(field === "kind" ? "Secret" : "v1");
  if (field === "metadata") {
    const path = rest.map((step, index) =>
      index === 0 && step === "resourceVersion" ? "resource_version" : step,
    );
    return descend(attribute("metadata[0]"), path);
  }
  if (field === "stringData") return descend(attribute("data"), rest);
  if (field !== "data") return descend(attribute(String(field)), rest);
  return descend(Token.asAny(Fn.merge([encodedMap(attribute("data")), attribute("binary_data")])), rest);
}

export const SECRET_CARRIER: Carrier = {
  type: "kubernetes_secret_v1",
  providerName: "kubernetes",
  blocks: { metadata: {}, timeouts: {} },

  attach(owner) {
    const metadata = metadataOf(owner);
    if (isOpaque(metadata))
      owner.refuse("cannot take one token for all of its metadata. Set the fields one by one.");
    const unsupported = [
      ...Object.entries(metadata)
        .filter(
          ([key, value]) =>
            !METADATA_ARGUMENTS.has(key) && ![undefined, "null", "[]"].includes(JSON.stringify(value)),
        )
        .map(([key]) => `metadata.${key}`),
      ...MANIFEST_OPTIONS.filter((key) => owner.options[key] !== undefined),
    ];
    if (unsupported.length > 0)
      owner.refuse(`is a kubernetes_secret_v1, which has no ${unsupported.join(" or ")}.`);
  },

  argumentsFor(owner) {
    const { data, stringData, immutable, type } = owner.written;
    const { annotations, labels, name, namespace } = metadataOf(owner);
    const mayBeToken = type === TOKEN_TYPE || Token.isUnresolved(type);
    return {
      metadata: { annotations, labels, name, namespace },
      binary_data: withoutKeysOf(data, stringData),
      // Left unset, it would keep whatever keys the Secret has.
      data: stringData ?? (mayBeToken ? undefined : {}),
      immutable,
      type,
      timeouts: owner.options.timeouts,
    };
  },

  locate(owner, path) {
    if (path.length === 0) return Token.asAny(owner.fqn);
    return secretField((name) => owner.interpolationForAttribute(name), path);
  },

  importId(owner) {
    const { namespace, name } = metadataOf(owner);
    return `${String(namespace)}/${String(name)}`;
  },
};
