// Protocol Buffers messages as tables of the fields that we use. All other fields are skipped.
import { Reader, Writer } from "protobufjs/minimal.js";

export const WIRE_TYPES = { varint: 0, fixed64: 1, delimited: 2 } as const;

export const tagOf = (number: number, wireType: number): number => (number << 3) | wireType;

/** How one value of a field is read and written, after its tag. */
export interface Codec<Read, Written = Read> {
  readonly wireType: number;
  /** What a field that was not sent reads as. */
  readonly absent: () => Read;
  readonly read: (reader: Reader) => Read;
  readonly write: (writer: Writer, value: Written) => void;
}

export interface Message<Read, Written = Read> extends Codec<Read, Written> {
  readonly decode: (bytes: Uint8Array) => Read;
  readonly encode: (value: Written) => Buffer;
}

export interface Field<Read, Written> {
  readonly tag: number;
  readonly absent: () => Read;
  read(reader: Reader, earlier: Read): Read;
  write(writer: Writer, value: Written): void;
}

type Table = Readonly<Record<string, Field<unknown, unknown>>>;
type ReadOf<Fields extends Table> = { readonly [Name in keyof Fields]: ReturnType<Fields[Name]["absent"]> };
type WrittenOf<Fields extends Table> = {
  readonly [Name in keyof Fields]?: Parameters<Fields[Name]["write"]>[1];
};

export const string: Codec<string> = {
  wireType: WIRE_TYPES.delimited,
  absent: () => "",
  read: (reader) => reader.string(),
  // The writer's own encoder lets half a surrogate pair through, and Go refuses such a message.
  write: (writer, value) => writer.bytes(Buffer.from(value)),
};

export const bytes: Codec<Uint8Array> = {
  wireType: WIRE_TYPES.delimited,
  absent: () => new Uint8Array(),
  read: (reader) => reader.bytes(),
  write: (writer, value) => writer.bytes(value),
};

export const bool: Codec<boolean> = {
  wireType: WIRE_TYPES.varint,
  absent: () => false,
  read: (reader) => reader.bool(),
  write: (writer, value) => writer.bool(value),
};

/** Enums too. */
export const int32: Codec<number> = {
  wireType: WIRE_TYPES.varint,
  absent: () => 0,
  read: (reader) => reader.int32(),
  write: (writer, value) => writer.int32(value),
};

export const double: Codec<number> = {
  wireType: WIRE_TYPES.fixed64,
  absent: () => 0,
  read: (reader) => reader.double(),
  write: (writer, value) => writer.double(value),
};

export function field<Read, Written>(number: number, codec: Codec<Read, Written>): Field<Read, Written> {
  const tag = tagOf(number, codec.wireType);
  return {
    tag,
    absent: codec.absent,
    read: codec.read,
    write: (writer, value) => codec.write(writer.uint32(tag), value),
  };
}

/** A field whose absence means something. */
export function optional<Read, Written>(
  number: number,
  codec: Codec<Read, Written>,
): Field<Read | undefined, Written> {
  return { ...field(number, codec), absent: () => undefined };
}

/** Of strings or messages, which are never packed. A map is a repeated message of a key (1) and a value (2). */
export function repeated<Read, Written>(
  number: number,
  codec: Codec<Read, Written>,
): Field<Read[], readonly Written[]> {
  const item = field(number, codec);
  return {
    tag: item.tag,
    absent: () => [],
    read(reader, earlier) {
      earlier.push(codec.read(reader));
      return earlier;
    },
    write: (writer, values) => values.forEach((value) => item.write(writer, value)),
  };
}

/** A message with an encoding of its own. */
export function encodedAs<Read, Written>(
  decode: (bytes: Uint8Array) => Read,
  encode: (value: Written) => Buffer,
): Message<Read, Written> {
  return {
    decode,
    encode,
    wireType: WIRE_TYPES.delimited,
    absent: () => decode(bytes.absent()),
    read: (reader) => decode(reader.bytes()),
    write: (writer, value) => writer.bytes(encode(value)),
  };
}

export function message<Fields extends Table>(fields: Fields): Message<ReadOf<Fields>, WrittenOf<Fields>> {
  const entries = Object.entries(fields);
  return encodedAs(
    (encoded) => {
      const value = Object.fromEntries(entries.map(([name, { absent }]) => [name, absent()]));
      for (const reader = Reader.create(encoded); reader.pos < reader.len;) {
        const tag = reader.uint32();
        const entry = entries.find(([, candidate]) => candidate.tag === tag);
        if (entry) value[entry[0]] = entry[1].read(reader, value[entry[0]]);
        else reader.skipType(tag & 7);
      }
      return value as ReadOf<Fields>;
    },
    (value) => {
      const writer = Writer.create();
      for (const [name, { write }] of entries) if (value[name] !== undefined) write(writer, value[name]);
      return writer.finish() as Buffer;
    },
  );
}

export const Empty = message({});
