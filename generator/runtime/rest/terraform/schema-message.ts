import type {
  AttributeSchemas,
  BlockSchema,
  BlockSchemas,
  ProviderSchema,
} from "../../../model/terraform-schema.js";
import { MARKDOWN, NESTING_MODES, SchemaAttribute, SchemaBlock, type SchemaResponse } from "./protocol.js";

function encodedAttributes(attributes: AttributeSchemas): Uint8Array[] {
  return Object.entries(attributes).map(([name, { type, nested_type: nested, ...flags }]) =>
    SchemaAttribute.encode({
      ...flags,
      name,
      descriptionKind: MARKDOWN,
      type: JSON.stringify(type),
      nestedType: nested && {
        attributes: encodedAttributes(nested.attributes),
        nesting: NESTING_MODES[nested.nesting_mode],
      },
    }),
  );
}

function encodedBlock({ attributes, block_types: blocks = {}, ...notes }: BlockSchema): Uint8Array {
  return SchemaBlock.encode({
    ...notes,
    descriptionKind: MARKDOWN,
    attributes: encodedAttributes(attributes),
    blockTypes: Object.entries(blocks).map(([typeName, { block, nesting_mode: mode }]) => ({
      typeName,
      block: encodedBlock(block),
      nesting: NESTING_MODES[mode],
    })),
  });
}

export function schemaResponse(schema: ProviderSchema): Parameters<typeof SchemaResponse.encode>[0] {
  const named = (blocks: BlockSchemas): { key: string; value: { block: Uint8Array } }[] =>
    Object.entries(blocks).map(([key, { block }]) => ({ key, value: { block: encodedBlock(block) } }));
  return {
    provider: { block: encodedBlock(schema.provider.block) },
    resourceSchemas: named(schema.resource_schemas),
    dataSourceSchemas: named(schema.data_source_schemas),
    capabilities: { planDestroy: true, getProviderSchemaOptional: true },
  };
}
