import { TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import type { Carrier, KindTable, ObjectOptions, Owner } from "./carrier.js";
import { hclAttribute, hclBody, hclNames } from "./hcl.js";
import { asLiteral } from "./literal-text.js";
import { completeMetadata, isOpaque, metadataFault } from "./object-metadata.js";
import { reference } from "./references.js";
import { carrierFor } from "./route.js";
import type { Values } from "./tables.js";

interface Fragment {
  readonly resource?: Readonly<Record<string, Readonly<Record<string, Values>>>>;
  import?: Values[];
}

/** A Terraform resource that holds one Kubernetes object. */
export class ObjectResource extends TerraformResource implements Owner {
  readonly table: KindTable;
  readonly options: ObjectOptions;
  readonly #given: Values;
  readonly #carrier: Carrier;

  constructor(scope: Construct, id: string, table: KindTable, object: Values, options: ObjectOptions) {
    const carrier = carrierFor(scope, table, options);
    super(scope, id, {
      ...options,
      terraformResourceType: carrier.type,
      // By this the framework checks that the stack has a provider.
      terraformGeneratorMetadata: { providerName: carrier.providerName },
    });
    [this.table, this.options, this.#given, this.#carrier] = [table, options, object, carrier];
    for (const key of ["apiVersion", "kind"] as const) {
      const [fixed, given] = [table[key], object[key]];
      if (fixed && given !== undefined && given !== fixed)
        this.refuse(`must have the ${key} ${fixed}, not ${String(given)}.`);
    }
    const fault = metadataFault(object.metadata, table.scope);
    if (fault) this.refuse(fault);
    if (
      options.adopt &&
      carrier.importId &&
      (isOpaque(object.metadata) || this.count !== undefined || this.forEach)
    )
      this.refuse("can adopt only one object whose name is given. With a KubectlProvider it can adopt any.");
    carrier.attach(this);
  }

  refuse(fault: string): never {
    throw new Error(`The ${this.table.name} at ${this.node.path} ${fault}`);
  }

  get written(): Values {
    const { apiVersion = this.table.apiVersion, kind = this.table.kind, metadata, ...rest } = this.#given;
    return { apiVersion, kind, metadata: completeMetadata(this, metadata, this.table.scope), ...rest };
  }

  get object(): unknown {
    return reference(this.table.fields, (path) => this.#carrier.locate(this, path));
  }

  protected override synthesizeAttributes(): Values {
    return asLiteral(this.#carrier.argumentsFor(this)) as Values;
  }

  /** These become HCL only in `toHclTerraform`, once the user's overrides are merged into them. */
  protected override synthesizeHclAttributes(): Values {
    return this.synthesizeAttributes();
  }

  override toTerraform(): unknown {
    const fragment: Fragment = super.toTerraform();
    this.#finish(
      fragment,
      (address) => address,
      (text) => text,
    );
    return fragment;
  }

  override toHclTerraform(): unknown {
    const fragment: Fragment = super.toHclTerraform();
    const body = this.#finish(fragment, (value) => ({ value, type: "reference" }), hclAttribute);
    if (!body) return fragment;
    const { blocks } = this.#carrier;
    if (Array.isArray(body.depends_on)) body.depends_on = hclNames(body.depends_on);
    const { ignore_changes: ignored } = (body.lifecycle ?? {}) as Values;
    if (Array.isArray(ignored))
      body.lifecycle = { ...(body.lifecycle as Values), ignore_changes: hclNames(ignored) };
    const own = [...Object.keys(this.synthesizeAttributes()), ...Object.keys(blocks), "yaml_body"];
    Object.assign(body, hclBody(Object.fromEntries(own.map((name) => [name, body[name]])), blocks));
    return fragment;
  }

  /** Gives the resource's body. The framework's own `importFrom` would insist on a program named `terraform`. */
  #finish(
    fragment: Fragment,
    asAddress: (address: string) => unknown,
    asText: (text: unknown) => unknown,
  ): Values | undefined {
    const body = fragment.resource?.[this.terraformResourceType]?.[this.friendlyUniqueId];
    if (!body) return undefined;
    this.#carrier.finish?.(this, body);
    const id = this.options.adopt ? this.#carrier.importId?.(this) : undefined;
    const to = asAddress(`${this.terraformResourceType}.${this.friendlyUniqueId}`);
    if (id !== undefined) fragment.import ??= [{ to, id: asText(asLiteral(id)) }];
    return body;
  }
}
