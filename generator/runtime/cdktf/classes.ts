import * as framework from "cdktf";
import type { Construct } from "constructs";
import { toHcl, toJson } from "./mappers.js";
import { installOnSynthesis } from "./bundled-provider.js";
import { defineMembers, plainStorage, referenceStorage, type Storage } from "./members.js";
import { named, type Member, type Values } from "./tables.js";
import { VerbatimProvider } from "./verbatim-provider.js";

interface ClassTable {
  readonly name: string;
  readonly type: string;
  readonly provider: { readonly name: string; readonly version?: string; readonly source: string };
  readonly members: readonly Member[];
}

interface ProviderTable extends ClassTable {
  /** The class of the provider's own Terraform functions, where it has any. */
  readonly functions?: new (localName: string) => object;
  /** The filesystem mirror in which the package carries the provider. */
  readonly mirror?: string;
}

type ElementClass = new (scope: Construct, id: string, config: Values) => Construct;

/** Only CDK Terrain has this method, by which it checks that Terraform is new enough. */
interface MarksWriteOnly {
  markWriteOnlyAttribute?(value: unknown): unknown;
}

interface Kind {
  readonly Base: ElementClass;
  readonly storage: Storage;
  readonly baseConfig: (config: Values) => Values;
}

function elementClass({ name, type, provider, members }: ClassTable, kind: Kind): ElementClass {
  const { Base, storage, baseConfig } = kind;
  const inputs = members.filter(({ input }) => input);
  const terraformGeneratorMetadata = {
    providerName: provider.name,
    providerVersion: provider.version,
    providerVersionConstraint: provider.version,
  };

  function valueOf(element: object, member: Member): unknown {
    const value = storage.read(element, member);
    const marks = member.writeOnly && !member.struct;
    return (marks ? (element as MarksWriteOnly).markWriteOnlyAttribute?.(value) : undefined) ?? value;
  }

  class Element extends Base {
    static readonly tfResourceType = type;

    constructor(scope: Construct, id: string, config: Values = {}) {
      super(scope, id, { ...baseConfig(config), terraformResourceType: type, terraformGeneratorMetadata });
      for (const member of inputs) storage.write(this, member, config[member.name]);
    }

    static generateConfigForImport(
      scope: Construct,
      importToId: string,
      importId: string,
      instance?: framework.TerraformProvider,
    ): framework.ImportableResource {
      const config = { terraformResourceType: type, importId, provider: instance };
      return new framework.ImportableResource(scope, importToId, config);
    }

    protected synthesizeAttributes(): Values {
      return Object.fromEntries(inputs.map((member) => [member.wire, toJson(member, valueOf(this, member))]));
    }

    protected synthesizeHclAttributes(): Values {
      return Object.fromEntries(inputs.flatMap((member) => toHcl(member, valueOf(this, member), name)));
    }
  }

  defineMembers(Element.prototype, members, storage);
  return named(name, Element);
}

/** The class of a resource or a data source. `base` names the framework's class that it extends. */
export function resourceClass(base: string, table: ClassTable): ElementClass {
  return elementClass(table, {
    Base: Reflect.get(framework, base) as ElementClass,
    storage: referenceStorage,
    baseConfig: ({ provider, dependsOn, count, lifecycle, provisioners, connection, forEach }) => ({
      provider,
      dependsOn,
      count,
      lifecycle,
      provisioners,
      connection,
      forEach,
    }),
  });
}

export function providerClass({ functions, mirror, ...table }: ProviderTable): ElementClass {
  const Provider = elementClass(table, {
    Base: VerbatimProvider as unknown as ElementClass,
    storage: plainStorage,
    baseConfig: () => ({ terraformProviderSource: table.provider.source }),
  });
  if (functions) Object.defineProperty(Provider.prototype, "functions", { value: new functions(table.type) });
  if (mirror) installOnSynthesis(Provider.prototype, mirror, table.provider.source);
  return Provider;
}
