// Terraform's values as MessagePack gives them. What a config holds goes back untouched, to the last digit.
import { decode, encode, ExtData } from "@msgpack/msgpack";

/** A number may be text. An `ExtData` is an unknown, which may say what is known of it. */
export type Cty = null | boolean | number | bigint | string | ExtData | readonly Cty[] | CtyObject;

export interface CtyObject {
  readonly [name: string]: Cty;
}

export const CTY_UNKNOWN: Cty = new ExtData(0, new Uint8Array(1));

export function isUnknown(value: Cty | undefined): value is ExtData {
  return value instanceof ExtData;
}

export function isCtyList(value: Cty | undefined): value is readonly Cty[] {
  return Array.isArray(value);
}

export function isCtyObject(value: Cty | undefined): value is CtyObject {
  return typeof value === "object" && value !== null && !isCtyList(value) && !isUnknown(value);
}

/** An attribute, a key or an item; null where there is none. */
export function partOf(value: Cty | undefined, key: string | number): Cty {
  const holds = (isCtyObject(value) || isCtyList(value)) && Object.hasOwn(value, key);
  return holds ? ((value as CtyObject)[key] ?? null) : null;
}

/** A list or a map with each of its elements mapped. Anything else is given back. */
export function mapElements(value: Cty, map: (element: Cty, key: string | number) => Cty): Cty {
  if (isCtyList(value)) return value.map(map);
  return isCtyObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, map(each, key)]))
    : value;
}

export function holdsUnknown(value: Cty): boolean {
  return isUnknown(value) || (typeof value === "object" && Object.values(value ?? {}).some(holdsUnknown));
}

export function withoutUnknowns(value: Cty): Cty {
  return isUnknown(value) ? null : mapElements(value, withoutUnknowns);
}

export function decodeCty(bytes: Uint8Array): Cty {
  return bytes.length === 0 ? null : (decode(bytes, { useBigInt64: true }) as Cty);
}

export function encodeCty(value: Cty): Uint8Array {
  return encode(value, { useBigInt64: true });
}
