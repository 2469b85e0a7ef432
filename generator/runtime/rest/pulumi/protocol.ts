// The part of Pulumi's plugin protocol that this provider speaks.
import { bool, double, Empty, field, uint32, message, optional, repeated, string } from "../grpc/messages.js";
import { Struct } from "../grpc/struct.js";

export const DIFF_CHANGES = { none: 1, some: 2 } as const;
export const DIFF_KINDS = {
  add: { inPlace: 0, replacing: 1 },
  delete: { inPlace: 2, replacing: 3 },
  update: { inPlace: 4, replacing: 5 },
} as const;
export const WARNING_SEVERITY = 2;

const CheckFailure = message({ property: field(1, string), reason: field(2, string) });
const CheckRequest = message({ urn: field(1, string), news: field(3, Struct) });
const CheckResponse = message({ inputs: field(1, Struct), failures: repeated(2, CheckFailure) });

const DiffRequest = message({
  urn: field(2, string),
  olds: field(3, Struct),
  news: field(4, Struct),
  ignoreChanges: repeated(5, string),
  oldInputs: field(6, Struct),
});
const PropertyDiff = message({ kind: field(1, uint32) });
export const DiffResponse = message({
  replaces: repeated(1, string),
  deleteBeforeReplace: field(3, bool),
  changes: field(4, uint32),
  diffs: repeated(5, string),
  detailedDiff: repeated(6, message({ key: field(1, string), value: field(2, PropertyDiff) })),
  hasDetailedDiff: field(7, bool),
});

const CreateRequest = message({
  urn: field(1, string),
  properties: field(2, Struct),
  timeout: field(3, double),
  preview: field(4, bool),
});
const CreateResponse = message({ id: field(1, string), properties: field(2, Struct) });

const ReadRequest = message({
  id: field(1, string),
  urn: field(2, string),
  properties: field(3, Struct),
  inputs: optional(4, Struct),
});
const ReadResponse = message({
  id: field(1, string),
  properties: field(2, Struct),
  inputs: field(3, Struct),
});

const UpdateRequest = message({
  urn: field(2, string),
  olds: field(3, Struct),
  news: field(4, Struct),
  timeout: field(5, double),
  ignoreChanges: repeated(6, string),
  preview: field(7, bool),
  oldInputs: field(8, Struct),
});
const UpdateResponse = message({ properties: field(1, Struct) });

const DeleteRequest = message({
  urn: field(2, string),
  properties: field(3, Struct),
  timeout: field(4, double),
});

const InvokeRequest = message({ tok: field(1, string), args: field(2, Struct) });
const InvokeResponse = message({ return: field(1, Struct), failures: repeated(2, CheckFailure) });

const ConfigureRequest = message({ args: field(2, Struct) });
const ConfigureResponse = message({ acceptSecrets: field(1, bool), supportsPreview: field(2, bool) });

export const ErrorResourceInitFailed = message({
  id: field(1, string),
  properties: field(2, Struct),
  reasons: repeated(3, string),
});

export const RESOURCE_PROVIDER = {
  name: "pulumirpc.ResourceProvider",
  methods: {
    GetPluginInfo: [Empty, message({ version: field(1, string) })],
    GetSchema: [Empty, message({ schema: field(1, string) })],
    Attach: [message({ address: field(1, string) }), Empty],
    CheckConfig: [CheckRequest, CheckResponse],
    DiffConfig: [Empty, DiffResponse],
    Configure: [ConfigureRequest, ConfigureResponse],
    Cancel: [Empty, Empty],
    Check: [CheckRequest, CheckResponse],
    Diff: [DiffRequest, DiffResponse],
    Create: [CreateRequest, CreateResponse],
    Read: [ReadRequest, ReadResponse],
    Update: [UpdateRequest, UpdateResponse],
    Delete: [DeleteRequest, Empty],
    Invoke: [InvokeRequest, InvokeResponse],
  },
} as const;

const LogRequest = message({ severity: field(1, uint32), message: field(2, string), urn: field(3, string) });

export const ENGINE = { name: "pulumirpc.Engine", methods: { Log: [LogRequest, Empty] } } as const;
