// Pulumi's ResourceProvider gRPC service, which only converts messages for a Plugin.
import { readFileSync } from "node:fs";
import type { Failure, Handlers, Implementation } from "../grpc/services.js";
import type { EngineLog } from "./engine-log.js";
import { PartialFailure, type Difference, type Plugin } from "./plugin.js";
import {
  DIFF_CHANGES,
  DIFF_KINDS,
  ErrorResourceInitFailed,
  type DiffResponse,
  type RESOURCE_PROVIDER,
} from "./protocol.js";
import { PLUGIN_VERSION } from "./tokens.js";

type Methods = typeof RESOURCE_PROVIDER.methods;

function diffResponse({
  changes,
  deleteBeforeReplace,
}: Difference): Parameters<typeof DiffResponse.encode>[0] {
  return {
    changes: changes.length > 0 ? DIFF_CHANGES.some : DIFF_CHANGES.none,
    deleteBeforeReplace,
    diffs: changes.map(({ name }) => name),
    replaces: changes.filter(({ replaces }) => replaces).map(({ name }) => name),
    hasDetailedDiff: true,
    detailedDiff: changes.flatMap(({ replaces, paths }) =>
      paths.map(({ property, kind }) => ({
        key: property,
        value: { kind: DIFF_KINDS[kind][replaces ? "replacing" : "inPlace"] },
      })),
    ),
  };
}

/** The engine finds the state of a half-made resource in the details of the error. */
function failureOf(error: unknown, message: string): Failure {
  if (!(error instanceof PartialFailure)) return { message };
  const { id, outputs } = error.saved;
  const value = ErrorResourceInitFailed.encode({ id, properties: outputs, reasons: [message] });
  return { message, detail: { type: "pulumirpc.ErrorResourceInitFailed", value } };
}

function handlersOf(plugin: Plugin, log: EngineLog, schemaPath: string): Handlers<Methods> {
  return {
    GetPluginInfo: () => ({ version: PLUGIN_VERSION }),
    GetSchema: () => ({ schema: readFileSync(schemaPath, "utf8") }),
    Attach({ address }) {
      log.attach(address);
      return {};
    },
    CheckConfig: ({ news }) => ({ inputs: plugin.checkConfig(news) }),
    // No setting replaces the provider, as that would replace every resource under it.
    DiffConfig: () => ({}),
    Configure({ args }) {
      plugin.configure(args, process.env);
      return { acceptSecrets: true, supportsPreview: true };
    },
    Cancel() {
      plugin.cancel();
      return {};
    },
    Check({ urn, news }) {
      const { inputs, problems } = plugin.check(urn, news);
      return { inputs, failures: problems };
    },
    async Diff({ olds, news, ...request }) {
      return diffResponse(await plugin.diff({ ...request, outputs: olds, inputs: news }));
    },
    async Create({ properties, ...request }) {
      const { id, outputs } = await plugin.create({ ...request, inputs: properties });
      return { id, properties: outputs };
    },
    async Read({ properties, ...request }) {
      const read = await plugin.read({ ...request, outputs: properties });
      return read ? { id: read.id, properties: read.outputs, inputs: read.inputs } : {};
    },
    async Update({ olds, news, ...request }) {
      const { outputs } = await plugin.update({ ...request, outputs: olds, inputs: news });
      return { properties: outputs };
    },
    async Delete({ properties, ...request }) {
      await plugin.delete({ ...request, outputs: properties });
      return {};
    },
    async Invoke({ tok, args }) {
      const { result, problems } = await plugin.invoke(tok, args);
      return { return: result, failures: problems };
    },
  };
}

export function providerService(plugin: Plugin, log: EngineLog, schemaPath: string): Implementation<Methods> {
  return {
    handlers: handlersOf(plugin, log, schemaPath),
    failureOf: (error) => failureOf(error, plugin.describe(error)),
    beforeAnswer: () => log.flushed(),
  };
}
