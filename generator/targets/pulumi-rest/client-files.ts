import type { RestModel } from "../../model/rest.js";
import type { OutputFile } from "../../output/file.js";
import { INDENT } from "../../print/interface-members.js";
import type { Render } from "../../print/templates.js";
import { docComment, literal } from "../../print/text.js";
import { typeExpression } from "../../print/type-expression.js";
import { runtimeFile } from "../package/indexes.js";
import { modulePair } from "../package/module-pair.js";
import { providerProperties } from "../rest/settings.js";

export const CLIENT_DEPENDENCY = { "openapi-fetch": "^0.17.0" };

/** The client is not in the index, so that programs which do without it never check its large types. */
export function clientFiles(
  { connection, clientBasePath }: RestModel,
  types: string,
  render: Render,
): OutputFile[] {
  const settings = providerProperties(connection).map((setting) => ({
    doc: docComment(setting, INDENT),
    key: setting.name,
    type: typeExpression(setting.type, { object: String, quantity: [] }),
  }));
  return [
    ...modulePair(render, "pulumi-rest/client", "client", { settings, basePath: literal(clientBasePath) }),
    { path: "wire.d.ts", content: render("pulumi-rest/wire.d.ts", { types: types.trim() }) },
    runtimeFile("rest-client"),
  ];
}
