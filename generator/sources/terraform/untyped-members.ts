import untyped from "../../../schemas/terraform/untyped-members.json";
import type { TerraformMode } from "../../model/terraform.js";
import { structOf, type Field } from "./fields.js";

const PATHS = new Map<string, readonly string[]>(Object.entries(untyped));

function untypedAt(fields: readonly Field[], [name, ...below]: readonly string[]): Field[] {
  return fields.map((field) => {
    const struct = structOf(field);
    if (field.wireName !== name || !struct) return field;
    if (below.length > 0) {
      return {
        ...field,
        type: { ...field.type, element: { ...struct, fields: untypedAt(struct.fields, below) } },
      };
    }
    const doc = `${field.doc ?? ""}\n\nIt takes any value, with its keys as the provider spells them.`;
    return {
      ...field,
      doc,
      type: { layers: [], element: "any" },
      input: field.input === "none" ? "none" : "optional",
    };
  });
}

/**
 * The published bindings type a few enormous members as `any`, so their users write those in Terraform's own
 * spelling. Typing them would break such programs, and take struct names from other resources.
 */
export function withPublishedUntyped(
  fields: readonly Field[],
  mode: TerraformMode,
  type: string,
): readonly Field[] {
  const path = PATHS.get(`${mode} ${type}`);
  return path ? untypedAt(fields, path) : fields;
}
