// A provider's schema, as `terraform providers schema -json` lays it out.
import type { Json } from "./rest-api.js";

interface Described {
  readonly description?: string;
  readonly deprecated?: boolean;
}

export interface AttributeSchema extends Described {
  readonly type?: Json;
  readonly nested_type?: {
    readonly attributes: AttributeSchemas;
    readonly nesting_mode: "single" | "list" | "map";
  };
  readonly required?: boolean;
  readonly optional?: boolean;
  readonly computed?: boolean;
  readonly sensitive?: boolean;
}

export type AttributeSchemas = Readonly<Record<string, AttributeSchema>>;

export interface BlockSchema extends Described {
  readonly attributes: AttributeSchemas;
  readonly block_types?: Readonly<
    Record<string, { readonly nesting_mode: "single"; readonly block: BlockSchema }>
  >;
}

export type BlockSchemas = Readonly<Record<string, { readonly block: BlockSchema }>>;

export interface ProviderSchema {
  readonly provider: { readonly block: BlockSchema };
  readonly resource_schemas: BlockSchemas;
  readonly data_source_schemas: BlockSchemas;
}
