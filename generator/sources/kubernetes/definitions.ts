import { asArray, asObject, isObject, rootTrail, type Trail } from "../../load/document.js";
import { GROUP_VERSION_KIND } from "../../load/recognise.js";
import type { RefTarget } from "../../load/refs.js";
import { ANY, BOOLEAN, INTEGER, STRING, unionOf, type TypeId, type TypeRef } from "../../model/types.js";
import type { Combined } from "../json-schema/combine.js";
import { Lowering, type Dialect, type DraftType, type Origin } from "../json-schema/lower.js";
import type { SourceContext } from "../source.js";
import { exposed } from "./fields.js";
import { checkedName, groupVersionOf, META_GROUP, type GroupVersionKind } from "./kind.js";
import type { MergedDocuments } from "./merge.js";

const BUILT_IN = /^io\.k8s\.(?:api|apimachinery|apiextensions-apiserver|kube-aggregator|kubernetes)\./;
const META = "io.k8s.apimachinery.pkg.apis.meta.v1";

export const OBJECT_META = `${META}.ObjectMeta`;
export const LIST_META = `${META}.ListMeta`;

export function isBuiltIn(definition: string): boolean {
  return BUILT_IN.test(definition);
}

function lastPiece(definition: string): string {
  return definition.slice(definition.lastIndexOf(".") + 1);
}

/** A server with aggregated APIs lists a second copy of a definition under a name that ends in `_v2`. */
export function baseName(definition: string): string {
  return lastPiece(definition).replace(/_v\d+$/, "");
}

/** A definition's name without its last piece. Definitions that share it are in one group and version. */
function packageOf(definition: string): string {
  return definition.slice(0, Math.max(definition.lastIndexOf("."), 0));
}

/** Go types that marshal themselves, so that their definitions do not describe their JSON. */
const SELF_MARSHALLED = new Map<string, (schemaProps: () => TypeRef) => TypeRef>([
  ["Quantity", () => ({ kind: "quantity" })],
  ["IntOrString", () => unionOf([INTEGER, STRING])],
  ["RawExtension", () => ANY],
  ["Fields", () => ANY],
  ["FieldsV1", () => ANY],
  ["JSON", () => ANY],
  ["CustomResourceSubresourceStatus", () => ANY],
  ["JSONSchemaPropsOrBool", (schemaProps) => unionOf([schemaProps(), BOOLEAN])],
  ["JSONSchemaPropsOrArray", (schemaProps) => unionOf([schemaProps(), { kind: "array", items: ANY }])],
  [
    "JSONSchemaPropsOrStringArray",
    (schemaProps) => unionOf([schemaProps(), { kind: "array", items: STRING }]),
  ],
]);

/** The named definitions of Kubernetes OpenAPI documents, lowered on demand. */
export class Definitions {
  readonly #merged: MergedDocuments;
  readonly #builtIn: Lowering;
  readonly #custom: Lowering;
  readonly #groupVersions = new Map([[META, `${META_GROUP}/v1`]]);

  constructor(merged: MergedDocuments, types: DraftType[], { diagnostics, strict }: SourceContext) {
    this.#merged = merged;
    for (const name of Object.keys(merged.definitions)) {
      const gvk = this.#groupVersions.has(packageOf(name)) ? undefined : this.gvkOf(name);
      if (gvk) this.#groupVersions.set(packageOf(name), groupVersionOf(gvk));
    }
    const shared: Dialect = {
      originOf: (target) => this.#originOf(target),
      refine: exposed,
      keepsEmpty: ({ target, shape }) => target !== undefined && !isObject(shape.additionalProperties),
    };
    const lowering = (dialect: Dialect): Lowering =>
      new Lowering({ document: merged.document, diagnostics, types, dialect: { ...shared, ...dialect } });
    // The published SDK has no enums, and its users pass plain strings.
    this.#builtIn = lowering({
      special: (schema) => this.#selfMarshalled(schema),
      ignoreEnums: !strict,
      ignoreDefaults: true,
    });
    this.#custom = lowering({
      special: ({ target }) => (target && isBuiltIn(target.name) ? this.#reference(target.name) : undefined),
    });
  }

  get names(): string[] {
    return Object.keys(this.#merged.definitions);
  }

  trailOf(name: string): Trail {
    const home = this.#merged.homes.get(name);
    const folder = asObject(home?.value).definitions ? "/definitions" : "/components/schemas";
    return rootTrail(home?.file ?? "", `${folder}/${name}`);
  }

  gvkOf(name: string): GroupVersionKind | undefined {
    const listed = asObject(this.#merged.definitions[name])[GROUP_VERSION_KIND];
    const first = isObject(listed) ? listed : asArray(listed)[0];
    if (first === undefined) return undefined;
    const { group, version, kind } = asObject(first);
    const trail = this.trailOf(name);
    return {
      group: group ? checkedName("group", group, trail) : "",
      version: checkedName("version", version, trail),
      kind: checkedName("kind", kind, trail),
    };
  }

  groupVersionOf(name: string): string | undefined {
    return this.#groupVersions.get(packageOf(name));
  }

  /** The definition that a property refers to, itself or, `within` it, by a keyword such as `items`. */
  referenceAt(name: string, property: string, within?: string): string | undefined {
    const schema = asObject(this.#combined(name).shape.properties)[property];
    return this.#builtIn.combine(within ? asObject(schema)[within] : schema, this.trailOf(name)).target?.name;
  }

  objectType(name: string, module: string = this.groupVersionOf(name) ?? ""): TypeId {
    return this.#loweringOf(name).lowerObject(this.#combined(name), { module, path: [lastPiece(name)] });
  }

  #loweringOf(name: string): Lowering {
    return isBuiltIn(name) ? this.#builtIn : this.#custom;
  }

  #pointerTo(name: string): object {
    return { $ref: `#/definitions/${name.replaceAll("~", "~0").replaceAll("/", "~1")}` };
  }

  #combined(name: string): Combined {
    return this.#loweringOf(name).combine(this.#pointerTo(name), this.trailOf(name));
  }

  #reference(name: string): TypeRef {
    return this.#builtIn.lower(this.#pointerTo(name), this.trailOf(name), { module: "", path: [] });
  }

  /** A type that shares a package with no kind goes among the types that every group uses. */
  #originOf({ name }: RefTarget): Origin {
    return { module: this.groupVersionOf(name) ?? `${META_GROUP}/v1`, path: [lastPiece(name)] };
  }

  #selfMarshalled({ target }: Combined): TypeRef | undefined {
    if (!target || !isBuiltIn(target.name)) return undefined;
    const schemaProps = (): TypeRef => this.#reference(`${packageOf(target.name)}.JSONSchemaProps`);
    return SELF_MARSHALLED.get(baseName(target.name))?.(schemaProps);
  }
}
