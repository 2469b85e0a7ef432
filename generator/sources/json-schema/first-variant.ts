import { asArray, asObject } from "../../load/document.js";
import type { Property } from "../../model/types.js";
import { firstVariantOf, type Combined, type Combiner } from "./combine.js";
import { listedValues } from "./keywords.js";

/** What the first of the objects that were merged into `schema` asks of the property `name`. */
export function inFirstVariant(combiner: Combiner, schema: Combined, name: string): Property["inExample"] {
  const first = firstVariantOf(schema.shape);
  const written = asObject(first?.shape.properties)[name];
  if (!first || written === undefined) return undefined;
  const values = listedValues(combiner.combine(written, first.trail).shape);
  // A constant tells the variants apart, whether or not the document calls it a discriminator.
  if (values?.length === 1) return { value: values[0] };
  const { propertyName, mapping } = asObject(schema.notes.discriminator);
  if (name !== propertyName) return asArray(first.shape.required).includes(name) ? {} : undefined;
  const own = first.target?.name;
  const [key = own] =
    Object.entries(asObject(mapping)).find(([, to]) => String(to).split("/").at(-1) === own) ?? [];
  return { value: !values || values.includes(key) ? key : values[0] };
}
