import { LIMITS, pastLimit, tooDeep } from "../load/limits.js";
import type { Entry, Member, ObjectShape, Shape, Surface } from "./surface.js";

/** Made here, so that the function holds on to nothing but its value. */
function constant<Value>(value: Value): () => Value {
  return () => value;
}

function mapValues<Value>(
  map: ReadonlyMap<string, Value>,
  copy: (value: Value) => Value,
): Map<string, Value> {
  return new Map([...map].map(([key, value]) => [key, copy(value)]));
}

/** Reads all of a surface into a copy. The compiler behind it, which is many times its size, can then be freed. */
export function detach(surface: Surface, file: string): Surface {
  const shapes = new Map<Shape, () => Shape>();
  const objects = new Map<ObjectShape, ObjectShape>();
  const pending: (() => void)[] = [];

  function copyShape(read: () => Shape): () => Shape {
    const shape = read();
    let copied = shapes.get(shape);
    if (!copied) {
      const copy = { ...shape, objects: shape.objects.map(copyObject) };
      shapes.set(shape, (copied = constant(copy)));
      pending.push(() =>
        Object.assign(copy, { lists: shape.lists.map(copyShape), maps: shape.maps.map(copyShape) }),
      );
    }
    return copied;
  }

  function copyObject(object: ObjectShape): ObjectShape {
    let copy = objects.get(object);
    if (!copy) {
      const members = new Map<string, Member>();
      objects.set(object, (copy = { open: object.open, members: constant(members) }));
      pending.push(() => object.members().forEach((member, name) => members.set(name, copyMember(member))));
    }
    return copy;
  }

  const copyMember = (member: Member): Member => ({ ...member, shape: copyShape(member.shape) });
  const copyEntry = (entry: Entry): Entry => ({
    ...entry,
    inputs: copyMember(entry.inputs),
    outputs: copyShape(entry.outputs),
    statics: mapValues(entry.statics, copyMember),
  });
  const copy = { entries: mapValues(surface.entries, copyEntry), types: mapValues(surface.types, copyShape) };
  for (let depth = 0; pending.length > 0; depth++) {
    // A generic type can expand for ever.
    if (depth > LIMITS.nesting) throw tooDeep({ file });
    if (shapes.size > LIMITS.types) throw pastLimit({ file }, `It has more than ${LIMITS.types} types`);
    for (const step of pending.splice(0)) step();
  }
  return copy;
}
