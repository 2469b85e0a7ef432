import type { RestApi } from "../../model/rest-api.js";
import type { RestModel } from "../../model/rest.js";

/** What drives the provider: the model without its prose. Only a provider that checks limits needs them. */
export function apiDescription(
  { name, connection, types, resources, functions }: RestModel,
  withLimits = false,
): RestApi {
  const { settings, grounds: _grounds, ...rest } = connection;
  return {
    name,
    ...rest,
    settings: settings.map((setting) => ({ ...setting, doc: undefined })),
    resources: resources.map(({ binding }) => binding),
    functions: functions.map(({ binding }) => binding),
    types: types.map(({ properties, extra }) => ({
      properties: properties.map((field) => ({
        ...field,
        doc: undefined,
        deprecated: undefined,
        grounds: undefined,
        inExample: undefined,
        limits: withLimits ? field.limits : undefined,
      })),
      extra,
    })),
  };
}
