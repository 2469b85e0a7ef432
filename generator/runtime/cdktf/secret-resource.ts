import { Fn, FOR_EXPRESSION_KEY, FOR_EXPRESSION_VALUE, forExpression, Token, type IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { isOpaque } from "./object-metadata.js";
import { ObjectResource, type ObjectInput } from "./object-resource.js";
import { descend, type Path } from "./references.js";
import type { Values } from "./tables.js";

const METADATA_ARGUMENTS: ReadonlySet<string> = new Set([
  "annotations",
  "generateName",
  "labels",
  "name",
  "namespace",
]);
const MANIFEST_OPTIONS = ["computedFields", "fieldManager", "wait"];

/** As on the API server, `stringData` wins where both have a key. The provider would prefer the binary value. */
function withoutKeysOf(data: unknown, stringData: unknown): unknown {
  if (!data || !stringData || isOpaque(data)) return data;
  return Object.fromEntries(Object.entries(data).filter(([key]) => !Object.hasOwn(stringData, key)));
}

/** A plan prints every value of a `kubernetes_manifest`, but hides the data of a `kubernetes_secret_v1`. */
export class SecretResource extends ObjectResource {
  static readonly tfResourceType = "kubernetes_secret_v1";
  protected readonly blocks = { metadata: {}, timeouts: {} };

  constructor(scope: Construct, id: string, input: ObjectInput) {
    super(scope, id, SecretResource.tfResourceType, input);
    const { metadata } = input.object;
    if (isOpaque(metadata))
      this.refuse("cannot take one token for all of its metadata. Set the fields one by one.");
    const unsupported = [
      ...Object.entries(metadata as Values)
        .filter(([key, value]) => !METADATA_ARGUMENTS.has(key) && value !== undefined && value !== null)
        .map(([key]) => `metadata.${key}`),
      ...MANIFEST_OPTIONS.filter((key) => input.options[key] !== undefined),
    ];
    if (unsupported.length > 0)
      this.refuse(`is a kubernetes_secret_v1, which has no ${unsupported.join(" or ")}.`);
  }

  protected argumentsFor({ metadata, data, stringData, immutable, type }: Values): Values {
    const { annotations, labels, name, namespace } = metadata as Values;
    return {
      metadata: { annotations, labels, name, namespace },
      binary_data: withoutKeysOf(data, stringData),
      data: stringData,
      immutable,
      type,
      timeouts: this.input.options.timeouts,
    };
  }

  protected locate([field, ...rest]: Path): IResolvable {
    const attribute = (name: string): IResolvable => this.interpolationForAttribute(name);
    if (field === "apiVersion" || field === "kind") return Token.asAny(this.input.table[field]);
    if (field === "metadata") {
      const path = rest.map((step, index) =>
        index === 0 && step === "resourceVersion" ? "resource_version" : step,
      );
      return descend(attribute("metadata[0]"), path);
    }
    if (field === "stringData") return descend(attribute("data"), rest);
    if (field !== "data")
      return field === undefined ? Token.asAny(this.fqn) : descend(attribute(String(field)), rest);
    const encoded = forExpression(
      attribute("data"),
      Fn.base64encode(Token.asString(FOR_EXPRESSION_VALUE)),
      FOR_EXPRESSION_KEY,
    );
    return descend(Token.asAny(Fn.merge([encoded, attribute("binary_data")])), rest);
  }
}
