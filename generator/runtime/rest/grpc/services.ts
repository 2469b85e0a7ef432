// gRPC services as tables of unary methods, served and called on grpc-js.
import { Client, credentials, Metadata, status, type handleUnaryCall, type Server } from "@grpc/grpc-js";
import { dropFrames, encodedInPlace } from "./copies.js";
import { collectIfLarge } from "./garbage.js";
import { bytes, field, uint32, message, repeated, string, type Writes } from "./messages.js";

interface Codec {
  readonly decode: (bytes: Uint8Array) => unknown;
  encode(value: unknown): Buffer;
  readonly content: Writes<unknown>;
}

type Methods = Readonly<Record<string, readonly [request: Codec, response: Codec]>>;
type Decoded<Of extends Codec> = ReturnType<Of["decode"]>;
type Encoded<Of extends Codec> = Parameters<Of["encode"]>[0];

export interface Service<Table extends Methods> {
  /** With its package, as in "pulumirpc.Engine". */
  readonly name: string;
  /** A call of any other method is answered with UNIMPLEMENTED. */
  readonly methods: Table;
}

export type Handlers<Table extends Methods> = {
  readonly [Name in keyof Table]: (
    request: Decoded<Table[Name][0]>,
  ) => Encoded<Table[Name][1]> | Promise<Encoded<Table[Name][1]>>;
};

/** A failed call, as the caller is told of it. */
export interface Failure {
  readonly message: string;
  /** An encoded message, under its full name. */
  readonly detail?: { readonly type: string; readonly value: Uint8Array };
}

export interface Implementation<Table extends Methods> {
  readonly handlers: Handlers<Table>;
  readonly failureOf: (error: unknown) => Failure;
  /** Every answer waits for this, a failure too. */
  readonly beforeAnswer?: () => Promise<void>;
}

/** grpc-js keeps a request until the call ends, so it gets one from which the handler takes the value away. */
interface Held {
  readonly size: number;
  readonly values: unknown[];
}

const Any = message({ typeUrl: field(1, string), value: field(2, bytes) });
/** google.rpc.Status. */
const Status = message({ code: field(1, uint32), message: field(2, string), details: repeated(3, Any) });

function statusOf({ message: text, detail }: Failure): { code: status; details: string; metadata: Metadata } {
  const metadata = new Metadata();
  if (detail) {
    const details = [{ typeUrl: `type.googleapis.com/${detail.type}`, value: detail.value }];
    metadata.add("grpc-status-details-bin", Status.encode({ code: status.UNKNOWN, message: text, details }));
  }
  // grpc-js percent-encodes the text, which throws on half a surrogate pair.
  return { code: status.UNKNOWN, details: Buffer.from(text).toString(), metadata };
}

export function addService<Table extends Methods>(
  server: Server,
  service: Service<Table>,
  { handlers, failureOf, beforeAnswer }: Implementation<Table>,
): void {
  for (const [name, [request, response]] of Object.entries(service.methods)) {
    const handle = handlers[name] as (request: unknown) => unknown;
    const hold = (encoded: Buffer): Held => ({ size: encoded.length, values: [request.decode(encoded)] });
    // The answer is sized here, so that a value which cannot be encoded fails as any other error does.
    const answer = async ({ values }: Held): Promise<Buffer> =>
      encodedInPlace(response.content, await handle(values.pop()));
    const handler: handleUnaryCall<Held, Buffer> = (call, respond) => {
      dropFrames(call);
      collectIfLarge(call.request.size);
      void answer(call.request)
        .finally(beforeAnswer)
        .then(
          (encoded) => {
            collectIfLarge(encoded.byteLength);
            respond(null, encoded);
          },
          (error) => respond(statusOf(failureOf(error))),
        );
    };
    server.register(`/${service.name}/${name}`, handler, (encoded) => encoded, hold, "unary");
  }
}

/** Calls a service of another process on this machine. */
export class LocalClient<Table extends Methods> {
  readonly #service: Service<Table>;
  readonly #client: Client;

  constructor(service: Service<Table>, address: string) {
    this.#service = service;
    // grpc-js would send even a loopback call through `https_proxy`.
    this.#client = new Client(address, credentials.createInsecure(), { "grpc.enable_http_proxy": 0 });
  }

  call<Name extends keyof Table & string>(
    name: Name,
    request: Encoded<Table[Name][0]>,
    timeoutMs: number,
  ): Promise<Decoded<Table[Name][1]>> {
    const [{ encode }, { decode }] = this.#service.methods[name] as Table[Name];
    const [path, options] = [`/${this.#service.name}/${name}`, { deadline: Date.now() + timeoutMs }];
    return new Promise((resolve, reject) => {
      this.#client.makeUnaryRequest(path, encode, decode, request, options, (error, response) =>
        error ? reject(error) : resolve(response as Decoded<Table[Name][1]>),
      );
    });
  }
}
