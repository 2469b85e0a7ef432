import type { RestApi } from "../../model/rest-api.js";
import type { Connection, RestModel } from "../../model/rest.js";

export function connectionData({ settings, ...rest }: Connection): Pick<RestApi, keyof Connection> {
  return { ...rest, settings: settings.map(({ doc: _doc, ...setting }) => setting) };
}

/** What drives the provider: the model without its prose. */
export function apiDescription({ name, connection, types, resources, functions }: RestModel): RestApi {
  return {
    name,
    ...connectionData(connection),
    resources: resources.map(({ binding }) => binding),
    functions: functions.map(({ binding }) => binding),
    types: types.map(({ properties, extra }) => ({
      properties: properties.map((field) => ({ ...field, doc: undefined, deprecated: undefined })),
      extra,
    })),
  };
}
