// The provider's resources and data sources, under Terraform's names.
import type { Diagnostics } from "../../model/diagnostics.js";
import { settleNames } from "../../model/name-claims.js";
import type { RestFunction, RestModel, RestResource } from "../../model/rest.js";
import { snakeName } from "../../model/words.js";
import { MOST_ATTRIBUTES, type Attribute, type Mapping } from "../../runtime/rest/terraform/attributes.js";
import { dataSourceBlock, providerBlock, resourceBlock } from "../../runtime/rest/terraform/blocks.js";

export interface Entry<Origin> {
  /** As in "acme_zone_record". */
  readonly type: string;
  /** The type without the provider's name. */
  readonly page: string;
  readonly attributes: readonly Attribute[];
  readonly origin: Origin;
}

export interface Catalogue {
  readonly settings: readonly Attribute[];
  readonly resources: readonly Entry<RestResource>[];
  readonly dataSources: readonly Entry<RestFunction>[];
}

function pagesOf(names: readonly string[]): string[] {
  return settleNames(
    names.map((name) => {
      const preferred = snakeName(name).replace(/^_/, "");
      return { preferred, rank: 0, fallback: () => ({ name: preferred, identity: name }) };
    }),
  );
}

function reportOddities(type: string, { attributes, cutAt }: Mapping, diagnostics: Diagnostics): void {
  if (cutAt !== undefined) {
    diagnostics.warn({
      code: "too-many-attributes",
      message: `${type} would have over ${MOST_ATTRIBUTES} attributes, so objects more than ${cutAt} deep are JSON text.`,
      fix: "Drop the fields that you do not need, in the overrides.",
    });
  }
  for (const { key, name } of attributes.filter(
    (each) => each.key !== undefined && each.key !== each.name && each.input !== "none",
  ))
    diagnostics.warn({
      code: "field-renamed",
      message: `In ${type}, ${key} is called ${name}, as Terraform reserves its name.`,
    });
}

/** Its schema nodes hold the model's own fields, and so their descriptions. */
export function catalogueOf(model: RestModel, prefix: string, diagnostics: Diagnostics): Catalogue {
  const entries = <Origin>(
    origins: readonly Origin[],
    names: readonly string[],
    blockOf: (origin: Origin) => Mapping,
  ): Entry<Origin>[] => {
    const pages = pagesOf(names);
    return origins.map((origin, index) => {
      const [page = "", block] = [pages[index], blockOf(origin)];
      reportOddities(`${prefix}_${page}`, block, diagnostics);
      return { type: `${prefix}_${page}`, page, attributes: block.attributes, origin };
    });
  };
  const { resources, functions } = model;
  return {
    settings: providerBlock(model.connection).attributes,
    resources: entries(
      resources,
      resources.map(({ name }) => name),
      ({ binding }) => resourceBlock(model, binding),
    ),
    dataSources: entries(
      functions,
      functions.map(({ name }) => name.replace(/^get(?=[A-Z\d])/, "")),
      ({ binding }) => dataSourceBlock(model, binding),
    ),
  };
}
