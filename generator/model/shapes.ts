import { typeAt, type ObjectType, type TypeId, type TypeRef } from "./types.js";

/**
 * Returns a function that gives equal numbers to object types with equal members, at every depth and
 * comments included. A type's own name and comment do not count. A type that contains itself equals no other.
 */
export function shapeNumbering(types: readonly ObjectType[]): (id: TypeId) => number {
  const texts = new Map<string, number>();
  const shapes: (number | undefined)[] = Array.from({ length: types.length });
  const intern = (text: string): number => {
    let number = texts.get(text);
    if (number === undefined) texts.set(text, (number = texts.size));
    return number;
  };

  function describe(type: TypeRef): string {
    switch (type.kind) {
      case "object":
        return `#${shapeOf(type.id)}`;
      case "array":
        return `[${describe(type.items)}${type.unordered ? "!" : ""}]`;
      case "map":
        return `{${describe(type.values)}}`;
      case "union":
        return `(${type.members.map(describe).join("|")})`;
      case "enum":
        return JSON.stringify(type);
      default:
        return "values" in type || "format" in type ? JSON.stringify(type) : type.kind;
    }
  }

  function shapeOf(id: TypeId): number {
    const known = shapes[id];
    if (known !== undefined) return known;
    // While a type is being described, a reference back to it sees a number that only it has.
    shapes[id] = -1 - id;
    const { properties, extra } = typeAt(types, id);
    let key = extra ? describe(extra) : "";
    for (const { name, wireName, type, input, output, secret, doc, deprecated } of properties) {
      const notes = `${intern(doc ?? "")},${deprecated === undefined ? "" : intern(deprecated)}`;
      key += `;${intern(name)},${intern(wireName)},${input[0]}${output[0]}${secret ? "!" : ""},${notes},${describe(type)}`;
    }
    return (shapes[id] = intern(key));
  }

  return shapeOf;
}
