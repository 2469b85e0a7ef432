import type { Diagnostics } from "../../model/diagnostics.js";
import type { RestModel } from "../../model/rest.js";
import { nestedIn, type Attribute } from "../../runtime/rest/terraform/attributes.js";
import type { MemberNames, Naming, PathName } from "../rest/naming.js";
import { sourceOf } from "./address.js";
import { catalogueOf, type Entry } from "./catalogue.js";

/** Within JSON text, fields have the API's own names. */
function pathIn(attributes: readonly Attribute[]): PathName {
  return (trail) => {
    let level = attributes;
    const steps = trail.map(({ name, wireName }) => {
      // A data source's results come after its arguments.
      const attribute = level.findLast(({ key }) => key === name);
      level = (attribute && nestedIn(attribute.type)) ?? [];
      return attribute?.name ?? wireName;
    });
    return steps.join(".");
  };
}

function namesIn<Origin>(entries: readonly Entry<Origin>[], label: string): (origin: Origin) => MemberNames {
  return (origin) => {
    const { type = "", attributes = [] } = entries.find((entry) => entry.origin === origin) ?? {};
    return { known: { [label]: type }, path: pathIn(attributes) };
  };
}

export function terraformNaming(
  model: RestModel,
  providerSource: string | undefined,
  diagnostics: Diagnostics,
): Naming {
  const provider = sourceOf(model.name, providerSource).name;
  const { settings, resources, dataSources } = catalogueOf(model, provider, diagnostics);
  return {
    provider,
    setting: (name) => settings.find(({ key }) => key === name)?.name ?? name,
    resource: namesIn(resources, "type"),
    function: namesIn(dataSources, "dataSource"),
  };
}
