import type { Construct } from "constructs";
import type { KindTable, ObjectOptions } from "./carrier.js";
import { kubernetesCarrier } from "./kubernetes-carrier.js";
import { ObjectResource } from "./object-resource.js";
import { named, type Values } from "./tables.js";

/** The construct for one Kubernetes kind. */
export function kindClass(table: KindTable): object {
  return named(
    table.name,
    class extends ObjectResource {
      static readonly tfResourceType = kubernetesCarrier(table).type;
      static readonly apiVersion = table.apiVersion;
      static readonly kind = table.kind;
      static readonly scope = table.scope;

      constructor(scope: Construct, id: string, object: Values = {}, options: ObjectOptions = {}) {
        super(scope, id, table, object, options);
      }
    },
  );
}
