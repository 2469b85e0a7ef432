import { TerraformDataSource, type IResolvable } from "cdktf";
import type { Construct } from "constructs";
import { hclBody } from "./hcl.js";
import { KUBERNETES_PROVIDER, ObjectResource, type ObjectInput } from "./object-resource.js";
import { descend, type Path } from "./references.js";
import type { Values } from "./tables.js";

/** The provider removes these, and `status`, from the `object` of a `kubernetes_manifest`. */
const SERVER_METADATA: ReadonlySet<unknown> = new Set([
  "creationTimestamp",
  "generation",
  "managedFields",
  "resourceVersion",
  "selfLink",
  "uid",
]);

/** Reads an object back whole, once it has been applied. */
class Readback extends TerraformDataSource {
  readonly #arguments: Values;

  constructor(owner: ManifestResource, namespaced: boolean) {
    super(owner, "live", {
      terraformResourceType: "kubernetes_resource",
      terraformGeneratorMetadata: KUBERNETES_PROVIDER,
      provider: owner.provider,
      dependsOn: [owner],
    });
    const field = (...path: Path): IResolvable => descend(owner.interpolationForAttribute("object"), path);
    this.#arguments = {
      api_version: field("apiVersion"),
      kind: field("kind"),
      metadata: {
        name: field("metadata", "name"),
        namespace: namespaced ? field("metadata", "namespace") : undefined,
      },
    };
  }

  protected override synthesizeAttributes(): Values {
    return this.#arguments;
  }

  protected override synthesizeHclAttributes(): Values {
    return hclBody(this.#arguments, { metadata: {} });
  }
}

export class ManifestResource extends ObjectResource {
  static readonly tfResourceType = "kubernetes_manifest";
  protected readonly blocks = { field_manager: {}, timeouts: {}, wait: { condition: {} } };
  #readback: Readback | undefined;

  constructor(scope: Construct, id: string, input: ObjectInput) {
    super(scope, id, ManifestResource.tfResourceType, input);
    const { table, object } = input;
    if (object.apiVersion === "v1" && object.kind === "Secret") {
      this.refuse("is a Secret, whose data a plan would print. Use the Secret class.");
    }
    if (table.writableStatus && Object.keys(object.status ?? {}).length > 0) {
      this.refuse("has a status, which kubernetes_manifest cannot send. Leave it out.");
    }
  }

  protected argumentsFor(object: Values): Values {
    const { computedFields, fieldManager, timeouts, wait } = this.input.options;
    const manager = fieldManager as Values | undefined;
    return {
      // The provider refuses a status, and for a kind whose controller owns it, the API server would ignore it.
      manifest: { ...object, status: undefined },
      computed_fields: computedFields,
      field_manager: manager && { name: manager.name, force_conflicts: manager.forceConflicts },
      timeouts,
      wait,
    };
  }

  protected locate(path: Path): IResolvable {
    const removed = path[0] === "status" || (path[0] === "metadata" && SERVER_METADATA.has(path[1]));
    return descend((removed ? this.#liveObject() : this).interpolationForAttribute("object"), path);
  }

  #liveObject(): Readback {
    if (this.count !== undefined || this.forEach) {
      this.refuse("has count or forEach, so there is no one object whose status or uid could be read.");
    }
    const { table, object } = this.input;
    const namespaced = table.scope === "Namespaced" || (object.metadata as Values).namespace !== undefined;
    return (this.#readback ??= new Readback(this, namespaced));
  }
}
