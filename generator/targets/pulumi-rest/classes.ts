import { importIdOf, type RestModel, type RestResource } from "../../model/rest.js";
import { typeAt } from "../../model/types.js";
import type { Render } from "../../print/templates.js";
import { resourceToken } from "../../runtime/rest/pulumi/tokens.js";
import type { ResourceClassSpec } from "../pulumi/resource-files.js";

function importDoc({ binding }: RestResource, token: string, render: Render): string {
  if (!binding.read) return "The API cannot read it back, so it cannot be imported or refreshed.";
  const example = binding.id.map(({ name }) => `<${name}>`).join(",") || "default";
  return render("pulumi-rest/import.md", { token, id: importIdOf(binding), example });
}

export function classOf(
  resource: RestResource,
  { name: provider, types }: Pick<RestModel, "name" | "types">,
  render: Render,
): ResourceClassSpec {
  const { name, module, file, argsName, stateName, doc, deprecated, binding } = resource;
  const token = resourceToken(provider, name);
  const forgets = binding.delete
    ? undefined
    : "Deleting this resource only forgets it: the object stays as it is.";
  return {
    name,
    module,
    file,
    argsName,
    stateName,
    token,
    doc: [doc?.trim(), forgets, importDoc(resource, token, render)].filter(Boolean).join("\n\n"),
    deprecated,
    properties: typeAt(types, resource.type).properties,
  };
}
