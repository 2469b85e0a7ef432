import type { Construct } from "constructs";
import { ManifestResource } from "./manifest-resource.js";
import type { KindTable, ObjectInput, ObjectOptions } from "./object-resource.js";
import { SecretResource } from "./secret-resource.js";
import { named, type Values } from "./tables.js";

/** The construct for one Kubernetes kind. */
export function kindClass(table: KindTable & { readonly secret?: boolean }): object {
  const Base: new (scope: Construct, id: string, input: ObjectInput) => object = table.secret
    ? SecretResource
    : ManifestResource;
  return named(
    table.name,
    class extends Base {
      static readonly apiVersion = table.apiVersion;
      static readonly kind = table.kind;
      static readonly scope = table.scope;

      constructor(scope: Construct, id: string, object: Values = {}, options: ObjectOptions = {}) {
        super(scope, id, { table, object, options });
      }
    },
  );
}
