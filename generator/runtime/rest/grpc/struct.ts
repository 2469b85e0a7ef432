// google.protobuf.Struct, straight between plain values and bytes. General encoders build several objects for
// each value, which for a large answer costs many times its size.
import { Reader } from "protobufjs/minimal.js";
import type { Fields, Value } from "../values/value.js";
import { tagOf, varintSize, WIRE_TYPES, writeDouble, writeText, writeVarint } from "./encoding.js";
import { encodedAs } from "./messages.js";
import { readText } from "./recent-texts.js";

const { varint, fixed64, delimited } = WIRE_TYPES;
/** An entry of a Struct, or an item of a ListValue. */
const MEMBER = tagOf(1, delimited);
const KEY = tagOf(1, delimited);
const VALUE = tagOf(2, delimited);
const NULL = tagOf(1, varint);
const NUMBER = tagOf(2, fixed64);
const STRING = tagOf(3, delimited);
const BOOL = tagOf(4, varint);
const STRUCT = tagOf(5, delimited);
const LIST = tagOf(6, delimited);

/** Reads a length, and gives where its content ends. */
function endOf(reader: Reader): number {
  return reader.uint32() + reader.pos;
}

function readValue(reader: Reader, end: number): Value {
  let value: Value = null;
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === STRING) value = readText(reader);
    else if (tag === NUMBER) value = reader.double();
    else if (tag === BOOL) value = reader.bool();
    else if (tag === STRUCT) value = readFields(reader, endOf(reader));
    else if (tag === LIST) value = readList(reader, endOf(reader));
    else reader.skipType(tag & 7);
  }
  return value;
}

function readList(reader: Reader, end: number): Value[] {
  const items: Value[] = [];
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === MEMBER) items.push(readValue(reader, endOf(reader)));
    else reader.skipType(tag & 7);
  }
  // An array that has grown by pushes keeps spare room, which for short lists is most of their size.
  return items.slice();
}

function readEntry(reader: Reader, end: number): [string, Value] {
  const entry: [string, Value] = ["", null];
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === KEY) entry[0] = readText(reader);
    else if (tag === VALUE) entry[1] = readValue(reader, endOf(reader));
    else reader.skipType(tag & 7);
  }
  return entry;
}

function readFields(reader: Reader, end: number): Fields {
  const entries: [string, Value][] = [];
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === MEMBER) entries.push(readEntry(reader, endOf(reader)));
    else reader.skipType(tag & 7);
  }
  // Unlike an assignment, this makes "__proto__" a key like any other.
  return Object.fromEntries(entries);
}

/** With its tag and its length. */
function delimitedSize(content: number): number {
  return 1 + varintSize(content) + content;
}

function fieldsSize(fields: Fields): number {
  let size = 0;
  for (const key of Object.keys(fields)) {
    const entry = delimitedSize(Buffer.byteLength(key)) + delimitedSize(valueSize(fields[key] as Value));
    size += delimitedSize(entry);
  }
  return size;
}

function valueSize(value: Value): number {
  if (typeof value === "string") return delimitedSize(Buffer.byteLength(value));
  if (typeof value === "number") return 9;
  if (typeof value === "boolean" || value === null) return 2;
  if (typeof value !== "object") throw new TypeError(`A Struct cannot hold a value of type ${typeof value}.`);
  if (!Array.isArray(value)) return delimitedSize(fieldsSize(value as Fields));
  return delimitedSize(value.reduce((size: number, item: Value) => size + delimitedSize(valueSize(item)), 0));
}

/** Puts a tag and a length before the content from `start` to `end`. */
function writeHead(buffer: Buffer, tag: number, start: number, end: number): number {
  return writeVarint(buffer, tag, writeVarint(buffer, end - start, start));
}

function writeString(buffer: Buffer, tag: number, text: string, end: number): number {
  return writeHead(buffer, tag, writeText(buffer, text, end), end);
}

function writeFields(buffer: Buffer, fields: Fields, end: number): number {
  return Object.keys(fields).reduceRight((at, key) => {
    const value = writeHead(buffer, VALUE, writeValue(buffer, fields[key] as Value, at), at);
    return writeHead(buffer, MEMBER, writeString(buffer, KEY, key, value), at);
  }, end);
}

function writeList(buffer: Buffer, items: readonly Value[], end: number): number {
  return items.reduceRight<number>(
    (at, item) => writeHead(buffer, MEMBER, writeValue(buffer, item, at), at),
    end,
  );
}

function writeValue(buffer: Buffer, value: Value, end: number): number {
  if (typeof value === "string") return writeString(buffer, STRING, value, end);
  if (typeof value === "number") return writeVarint(buffer, NUMBER, writeDouble(buffer, value, end));
  if (typeof value === "boolean" || value === null) {
    return writeVarint(buffer, value === null ? NULL : BOOL, writeVarint(buffer, Number(value), end));
  }
  return Array.isArray(value)
    ? writeHead(buffer, LIST, writeList(buffer, value, end), end)
    : writeHead(buffer, STRUCT, writeFields(buffer, value as Fields, end), end);
}

export const Struct = encodedAs((bytes) => readFields(Reader.create(bytes), bytes.length), {
  size: fieldsSize,
  write: writeFields,
});
