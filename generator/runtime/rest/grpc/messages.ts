// Protocol Buffers messages as tables of the fields that we use. All other fields are skipped.
import { Reader } from "protobufjs/minimal.js";
import { tagOf, varintSize, WIRE_TYPES, writeDouble, writeText, writeVarint } from "./encoding.js";

export interface Writes<Written> {
  size(value: Written): number;
  write(buffer: Buffer, value: Written, end: number): number;
}

/** How one value of a field is read and written, after its tag. */
export interface Codec<Read, Written = Read> extends Writes<Written> {
  readonly wireType: number;
  /** What a field that was not sent reads as. */
  readonly absent: () => Read;
  readonly read: (reader: Reader) => Read;
}

export interface Message<Read, Written = Read> extends Codec<Read, Written> {
  readonly decode: (bytes: Uint8Array) => Read;
  readonly encode: (value: Written) => Buffer;
  /** Writes it as `encode` does, with no length before it. */
  readonly content: Writes<Written>;
}

export interface Field<Read, Written> extends Writes<Written> {
  readonly tag: number;
  readonly absent: () => Read;
  read(reader: Reader, earlier: Read): Read;
}

type Table = Readonly<Record<string, Field<unknown, unknown>>>;
type ReadOf<Fields extends Table> = { readonly [Name in keyof Fields]: ReturnType<Fields[Name]["absent"]> };
type WrittenOf<Fields extends Table> = {
  readonly [Name in keyof Fields]?: Parameters<Fields[Name]["write"]>[1];
};

/** Content with its length before it. */
function delimited<Read, Written>(
  read: (reader: Reader) => Read,
  absent: () => Read,
  content: Writes<Written>,
): Codec<Read, Written> {
  return {
    wireType: WIRE_TYPES.delimited,
    absent,
    read,
    size(value) {
      const size = content.size(value);
      return varintSize(size) + size;
    },
    write(buffer, value, end) {
      const start = content.write(buffer, value, end);
      return writeVarint(buffer, end - start, start);
    },
  };
}

export const string: Codec<string> = delimited(
  (reader) => reader.string(),
  () => "",
  {
    size: (text) => Buffer.byteLength(text),
    write: writeText,
  },
);

export const bytes: Codec<Uint8Array> = delimited(
  (reader) => reader.bytes(),
  () => new Uint8Array(),
  {
    size: (value) => value.length,
    write(buffer, value, end) {
      buffer.set(value, end - value.length);
      return end - value.length;
    },
  },
);

export const bool: Codec<boolean> = {
  wireType: WIRE_TYPES.varint,
  absent: () => false,
  read: (reader) => reader.bool(),
  size: () => 1,
  write: (buffer, value, end) => writeVarint(buffer, Number(value), end),
};

/** Also an enum, or any other integer that is never negative and fits. */
export const uint32: Codec<number> = {
  wireType: WIRE_TYPES.varint,
  absent: () => 0,
  read: (reader) => reader.uint32(),
  size: varintSize,
  write: writeVarint,
};

export const double: Codec<number> = {
  wireType: WIRE_TYPES.fixed64,
  absent: () => 0,
  read: (reader) => reader.double(),
  size: () => 8,
  write: writeDouble,
};

export function field<Read, Written>(number: number, codec: Codec<Read, Written>): Field<Read, Written> {
  const tag = tagOf(number, codec.wireType);
  return {
    tag,
    absent: codec.absent,
    read: codec.read,
    size: (value) => varintSize(tag) + codec.size(value),
    write: (buffer, value, end) => writeVarint(buffer, tag, codec.write(buffer, value, end)),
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
    size: (values) => values.reduce((size, value) => size + item.size(value), 0),
    write: (buffer, values, end) => values.reduceRight((at, value) => item.write(buffer, value, at), end),
  };
}

/** A message with an encoding of its own. */
export function encodedAs<Read, Written>(
  decode: (bytes: Uint8Array) => Read,
  content: Writes<Written>,
): Message<Read, Written> {
  return {
    ...delimited(
      (reader) => decode(reader.bytes()),
      () => decode(bytes.absent()),
      content,
    ),
    decode,
    content,
    encode(value) {
      const buffer = Buffer.allocUnsafe(content.size(value));
      content.write(buffer, value, buffer.length);
      return buffer;
    },
  };
}

export function message<Fields extends Table>(fields: Fields): Message<ReadOf<Fields>, WrittenOf<Fields>> {
  const entries = Object.entries(fields).map(([name, each]) => ({ name, ...each }));
  const [byTag, backwards] = [new Map(entries.map((each) => [each.tag, each])), entries.toReversed()];
  return encodedAs(
    (encoded) => {
      const value: Record<string, unknown> = {};
      for (const { name, absent } of entries) value[name] = absent();
      for (const reader = Reader.create(encoded); reader.pos < reader.len;) {
        const tag = reader.uint32();
        const entry = byTag.get(tag);
        if (entry) value[entry.name] = entry.read(reader, value[entry.name]);
        else reader.skipType(tag & 7);
      }
      return value as ReadOf<Fields>;
    },
    {
      size: (value) =>
        entries.reduce(
          (sum, { name, size }) => (value[name] === undefined ? sum : sum + size(value[name])),
          0,
        ),
      write: (buffer, value, end) =>
        backwards.reduce(
          (at, { name, write }) => (value[name] === undefined ? at : write(buffer, value[name], at)),
          end,
        ),
    },
  );
}

export const Empty = message({});
