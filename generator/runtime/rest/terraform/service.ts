// Terraform's Provider gRPC service, which only converts messages for a Plugin.
import type { ProviderSchema } from "../../../model/terraform-schema.js";
import type { Handlers } from "../grpc/services.js";
import { decodeCty, encodeCty, type Cty } from "./cty.js";
import type { Answer, Plugin } from "./plugin.js";
import { SEVERITIES, type Diagnostic, type PROVIDER } from "./protocol.js";
import { schemaResponse } from "./schema-message.js";
import type { AttributePath } from "./validation.js";

type DiagnosticMessage = Parameters<typeof Diagnostic.encode>[0];

const valueIn = ({ msgpack }: { msgpack: Uint8Array }): Cty => decodeCty(msgpack);

function pathMessage(path: AttributePath): NonNullable<DiagnosticMessage["attribute"]> {
  return { steps: path.map((attributeName) => ({ attributeName })) };
}

function response({ diagnostics, value, handover }: Answer): {
  diagnostics: DiagnosticMessage[];
  state: { msgpack: Uint8Array };
  handover?: string;
} {
  // Terraform shows just one of the warnings that share a summary, so that is the first line, and no fixed title.
  const messages = diagnostics.map(({ severity, text, path = [] }) => {
    const [summary, ...detail] = text.split("\n");
    return {
      severity: SEVERITIES[severity],
      summary,
      detail: detail.join("\n"),
      attribute: path.length > 0 ? pathMessage(path) : undefined,
    };
  });
  return { diagnostics: messages, state: { msgpack: encodeCty(value) }, handover };
}

export function providerHandlers(
  plugin: Plugin,
  loadSchema: () => ProviderSchema,
): Handlers<typeof PROVIDER.methods> {
  return {
    GetProviderSchema: () => schemaResponse(loadSchema()),
    GetResourceIdentitySchemas: () => ({}),
    GetFunctions: () => ({}),
    ValidateProviderConfig: () => ({}),
    ValidateResourceConfig: ({ typeName, config }) =>
      plugin.validate(typeName, valueIn(config)).then(response),
    ValidateDataResourceConfig: ({ typeName, config }) =>
      plugin.validateData(typeName, valueIn(config)).then(response),
    ConfigureProvider: ({ config }) => plugin.configure(valueIn(config), process.env).then(response),
    UpgradeResourceState: ({ typeName, rawState }) => plugin.upgrade(typeName, rawState.json).then(response),
    ReadResource: ({ typeName, state, handover }) =>
      plugin.read(typeName, valueIn(state), handover).then(response),
    async PlanResourceChange({ typeName, prior, config, handover }) {
      const answer = await plugin.plan(typeName, {
        prior: valueIn(prior),
        config: valueIn(config),
        handover,
      });
      return { ...response(answer), requiresReplace: answer.replaces?.map((name) => pathMessage([name])) };
    },
    ApplyResourceChange: ({ typeName, prior, planned, handover }) =>
      plugin.apply(typeName, { prior: valueIn(prior), planned: valueIn(planned), handover }).then(response),
    async ImportResourceState({ typeName, id }) {
      const answer = await plugin.import(typeName, id);
      const { diagnostics, ...imported } = response(answer);
      return { diagnostics, resources: answer.value === null ? [] : [{ typeName, ...imported }] };
    },
    ReadDataSource: ({ typeName, config }) => plugin.readData(typeName, valueIn(config)).then(response),
    StopProvider() {
      plugin.cancel();
      return {};
    },
  };
}
