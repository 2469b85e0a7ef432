import { importIdOf, type RestResource, type RestType } from "../../model/rest.js";
import { typeAt } from "../../model/types.js";
import type { Render } from "../../print/templates.js";
import type { ResourceClassSpec } from "../pulumi/resource-files.js";

function importDoc({ binding }: RestResource, render: Render): string {
  if (!binding.read) return "The API cannot read it back, so it cannot be imported or refreshed.";
  const example = binding.id.map(({ name }) => `<${name}>`).join(",") || "default";
  return render("pulumi-rest/import.md", { token: binding.token, id: importIdOf(binding), example });
}

export function classOf(
  resource: RestResource,
  types: readonly RestType[],
  render: Render,
): ResourceClassSpec {
  const { name, module, file, argsName, stateName, doc, deprecated, binding } = resource;
  const forgets = binding.delete
    ? undefined
    : "Deleting this resource only forgets it: the object stays as it is.";
  return {
    name,
    module,
    file,
    argsName,
    stateName,
    token: binding.token,
    doc: [doc?.trim(), forgets, importDoc(resource, render)].filter(Boolean).join("\n\n"),
    deprecated,
    properties: typeAt(types, resource.type).properties,
  };
}
