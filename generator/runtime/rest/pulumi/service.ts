// Pulumi's ResourceProvider gRPC service, which only converts messages for a Plugin.
import { readFileSync } from "node:fs";
import {
  Metadata,
  status,
  type handleUnaryCall,
  type StatusObject,
  type UntypedServiceImplementation,
} from "@grpc/grpc-js";
import { PluginInfo } from "@pulumi/pulumi/proto/plugin_pb";
import * as proto from "@pulumi/pulumi/proto/provider_pb";
import { Status } from "@pulumi/pulumi/proto/status_pb";
import { Any } from "google-protobuf/google/protobuf/any_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { Struct, type JavaScriptValue } from "google-protobuf/google/protobuf/struct_pb";
import { PLUGIN_VERSION } from "../../../model/rest-api.js";
import type { Problem } from "../values/check.js";
import { PartialFailure, type Difference, type Plugin, type RevisionRequest } from "./plugin.js";
import type { Fields } from "../values/value.js";

const { Kind } = proto.PropertyDiff;
const DIFF_KINDS = {
  add: [Kind.ADD, Kind.ADD_REPLACE],
  delete: [Kind.DELETE, Kind.DELETE_REPLACE],
  update: [Kind.UPDATE, Kind.UPDATE_REPLACE],
} as const;

function fieldsIn(struct: Struct | undefined): Fields {
  return struct?.toJavaScript() ?? {};
}

function structOf(fields: Fields): Struct {
  return Struct.fromJavaScript(fields as Record<string, JavaScriptValue>);
}

function failuresOf(problems: readonly Problem[]): proto.CheckFailure[] {
  return problems.map(({ property, reason }) =>
    new proto.CheckFailure().setProperty(property).setReason(reason),
  );
}

function revisionIn(request: proto.DiffRequest | proto.UpdateRequest): RevisionRequest {
  return {
    urn: request.getUrn(),
    outputs: fieldsIn(request.getOlds()),
    oldInputs: fieldsIn(request.getOldInputs()),
    inputs: fieldsIn(request.getNews()),
  };
}

function diffResponse({ changes, deleteBeforeReplace }: Difference): proto.DiffResponse {
  const { DIFF_NONE, DIFF_SOME } = proto.DiffResponse.DiffChanges;
  const response = new proto.DiffResponse()
    .setChanges(changes.length > 0 ? DIFF_SOME : DIFF_NONE)
    .setDeletebeforereplace(deleteBeforeReplace)
    .setHasdetaileddiff(true);
  for (const { name, replaces, paths } of changes) {
    response.addDiffs(name);
    if (replaces) response.addReplaces(name);
    for (const { property, kind } of paths) {
      const diff = new proto.PropertyDiff().setKind(DIFF_KINDS[kind][replaces ? 1 : 0]).setInputdiff(true);
      response.getDetaileddiffMap().set(property, diff);
    }
  }
  return response;
}

/** The engine finds the state of a half-made resource in the details of the error. */
function errorStatus(error: unknown, details: string): Partial<StatusObject> {
  const metadata = new Metadata();
  if (error instanceof PartialFailure) {
    const { id, outputs } = error.saved;
    const failure = new proto.ErrorResourceInitFailed()
      .setId(id)
      .setProperties(structOf(outputs))
      .setReasonsList([details]);
    const packed = new Any();
    packed.pack(failure.serializeBinary(), "pulumirpc.ErrorResourceInitFailed");
    const full = new Status().setCode(status.UNKNOWN).setMessage(details).setDetailsList([packed]);
    metadata.add("grpc-status-details-bin", Buffer.from(full.serializeBinary()));
  }
  return { code: status.UNKNOWN, details, metadata };
}

export function providerService(plugin: Plugin, schemaPath: string): UntypedServiceImplementation {
  const unary =
    <Request, Response>(
      handle: (request: Request) => Response | Promise<Response>,
    ): handleUnaryCall<Request, Response> =>
    async (call, respond) => {
      try {
        respond(null, await handle(call.request));
      } catch (error) {
        respond(errorStatus(error, plugin.describe(error)));
      }
    };

  return {
    getPluginInfo: unary(() => new PluginInfo().setVersion(PLUGIN_VERSION)),
    getSchema: unary(() => new proto.GetSchemaResponse().setSchema(readFileSync(schemaPath, "utf8"))),
    attach: unary(() => new Empty()),
    checkConfig: unary((request: proto.CheckRequest) =>
      new proto.CheckResponse().setInputs(structOf(plugin.checkConfig(fieldsIn(request.getNews())))),
    ),
    // No setting replaces the provider, as that would replace every resource under it.
    diffConfig: unary(() => new proto.DiffResponse()),
    configure: unary((request: proto.ConfigureRequest) => {
      plugin.configure(fieldsIn(request.getArgs()), process.env);
      return new proto.ConfigureResponse().setAcceptsecrets(true).setSupportspreview(true);
    }),
    cancel: unary(() => {
      plugin.cancel();
      return new Empty();
    }),
    check: unary((request: proto.CheckRequest) => {
      const { inputs, problems } = plugin.check(request.getUrn(), fieldsIn(request.getNews()));
      return new proto.CheckResponse().setInputs(structOf(inputs)).setFailuresList(failuresOf(problems));
    }),
    diff: unary(async (request: proto.DiffRequest) => diffResponse(await plugin.diff(revisionIn(request)))),
    create: unary(async (request: proto.CreateRequest) => {
      const { id, outputs } = await plugin.create({
        urn: request.getUrn(),
        inputs: fieldsIn(request.getProperties()),
        timeout: request.getTimeout(),
        preview: request.getPreview(),
      });
      return new proto.CreateResponse().setId(id).setProperties(structOf(outputs));
    }),
    read: unary(async (request: proto.ReadRequest) => {
      const read = await plugin.read({
        urn: request.getUrn(),
        id: request.getId(),
        outputs: fieldsIn(request.getProperties()),
        inputs: request.getInputs()?.toJavaScript(),
      });
      const response = new proto.ReadResponse();
      return read
        ? response.setId(read.id).setProperties(structOf(read.outputs)).setInputs(structOf(read.inputs))
        : response;
    }),
    update: unary(async (request: proto.UpdateRequest) => {
      const { outputs } = await plugin.update({
        ...revisionIn(request),
        ignoreChanges: request.getIgnorechangesList(),
        timeout: request.getTimeout(),
        preview: request.getPreview(),
      });
      return new proto.UpdateResponse().setProperties(structOf(outputs));
    }),
    delete: unary(async (request: proto.DeleteRequest) => {
      await plugin.delete({
        urn: request.getUrn(),
        outputs: fieldsIn(request.getProperties()),
        timeout: request.getTimeout(),
      });
      return new Empty();
    }),
    invoke: unary(async (request: proto.InvokeRequest) => {
      const { result, problems } = await plugin.invoke(request.getTok(), fieldsIn(request.getArgs()));
      return new proto.InvokeResponse().setReturn(structOf(result)).setFailuresList(failuresOf(problems));
    }),
  };
}
