// The part of version 6 of Terraform's plugin protocol that this provider speaks.
import { bool, bytes, Empty, field, message, repeated, string, uint32 } from "../grpc/messages.js";

export const SEVERITIES = { error: 1, warning: 2 } as const;
export const NESTING_MODES = { single: 1, list: 2, map: 4 } as const;
export const MARKDOWN = 1;

/** Terraform sends MessagePack, and always takes it. */
const DynamicValue = message({ msgpack: field(1, bytes) });
const Step = message({ attributeName: field(1, string) });
const AttributePath = message({ steps: repeated(1, Step) });
export const Diagnostic = message({
  severity: field(1, uint32),
  summary: field(2, string),
  detail: field(3, string),
  attribute: field(4, AttributePath),
});

/** A message that is already encoded. Attributes and blocks are recursive, which a table cannot be. */
const Encoded = bytes;
export const SchemaObject = message({ attributes: repeated(1, Encoded), nesting: field(3, uint32) });
export const SchemaAttribute = message({
  name: field(1, string),
  type: field(2, string),
  description: field(3, string),
  required: field(4, bool),
  optional: field(5, bool),
  computed: field(6, bool),
  sensitive: field(7, bool),
  descriptionKind: field(8, uint32),
  deprecated: field(9, bool),
  nestedType: field(10, SchemaObject),
});
const NestedBlock = message({
  typeName: field(1, string),
  block: field(2, Encoded),
  nesting: field(3, uint32),
});
export const SchemaBlock = message({
  attributes: repeated(2, Encoded),
  blockTypes: repeated(3, NestedBlock),
  description: field(4, string),
  descriptionKind: field(5, uint32),
  deprecated: field(6, bool),
});
const Schema = message({ block: field(2, Encoded) });
const NamedSchema = message({ key: field(1, string), value: field(2, Schema) });
const Capabilities = message({ planDestroy: field(1, bool), getProviderSchemaOptional: field(2, bool) });
export const SchemaResponse = message({
  provider: field(1, Schema),
  resourceSchemas: repeated(2, NamedSchema),
  dataSourceSchemas: repeated(3, NamedSchema),
  capabilities: field(6, Capabilities),
});

const ConfigRequest = message({ typeName: field(1, string), config: field(2, DynamicValue) });
const Diagnostics = message({ diagnostics: repeated(1, Diagnostic) });
const StateResponse = message({ state: field(1, DynamicValue), diagnostics: repeated(2, Diagnostic) });

const UpgradeRequest = message({
  typeName: field(1, string),
  rawState: field(3, message({ json: field(1, string) })),
});
const ReadRequest = message({
  typeName: field(1, string),
  state: field(2, DynamicValue),
  handover: field(3, string),
});

const PlanRequest = message({
  typeName: field(1, string),
  prior: field(2, DynamicValue),
  config: field(4, DynamicValue),
  handover: field(5, string),
});
const PlanResponse = message({
  state: field(1, DynamicValue),
  requiresReplace: repeated(2, AttributePath),
  handover: field(3, string),
  diagnostics: repeated(4, Diagnostic),
});

const ApplyRequest = message({
  typeName: field(1, string),
  prior: field(2, DynamicValue),
  planned: field(3, DynamicValue),
  handover: field(5, string),
});
const ApplyResponse = message({ state: field(1, DynamicValue), diagnostics: repeated(3, Diagnostic) });

const ImportRequest = message({ typeName: field(1, string), id: field(2, string) });
const Imported = message({
  typeName: field(1, string),
  state: field(2, DynamicValue),
  handover: field(3, string),
});
const ImportResponse = message({ resources: repeated(1, Imported), diagnostics: repeated(2, Diagnostic) });

export const PROVIDER = {
  name: "tfplugin6.Provider",
  methods: {
    GetProviderSchema: [Empty, SchemaResponse],
    GetResourceIdentitySchemas: [Empty, Empty],
    GetFunctions: [Empty, Empty],
    ValidateProviderConfig: [Empty, Empty],
    ValidateResourceConfig: [ConfigRequest, Diagnostics],
    ValidateDataResourceConfig: [ConfigRequest, Diagnostics],
    ConfigureProvider: [message({ config: field(2, DynamicValue) }), Diagnostics],
    UpgradeResourceState: [UpgradeRequest, StateResponse],
    ReadResource: [ReadRequest, StateResponse],
    PlanResourceChange: [PlanRequest, PlanResponse],
    ApplyResourceChange: [ApplyRequest, ApplyResponse],
    ImportResourceState: [ImportRequest, ImportResponse],
    ReadDataSource: [ConfigRequest, StateResponse],
    StopProvider: [Empty, Empty],
  },
} as const;

export const CONTROLLER = { name: "plugin.GRPCController", methods: { Shutdown: [Empty, Empty] } } as const;
