import { STRING, unionOf, type EnumType, type TypeId, type TypeRef } from "../../model/types.js";
import type { DraftType } from "../json-schema/lower.js";
import { CORE_GROUP } from "./kind.js";

const GROUP_VERSION = `${CORE_GROUP}/v1`;

/** The one enum of the published SDK, which no document declares. Returns it with the type that uses it. */
export function addServiceSpecType(
  types: readonly DraftType[],
  moduleOf: (groupVersion: string) => string,
  strict: boolean,
): { readonly user: TypeId; readonly declaration: EnumType } | undefined {
  const user = types.findIndex(
    ({ module, path }) => module === GROUP_VERSION && path.join() === "ServiceSpec",
  );
  const draft = types[user];
  if (!draft) return undefined;
  const [module, name] = [moduleOf(GROUP_VERSION), "ServiceSpecType"];
  const named: TypeRef = { kind: "enum", module, name };
  draft.properties = draft.properties.map((property) =>
    property.name === "type" ? { ...property, type: strict ? named : unionOf([STRING, named]) } : property,
  );
  return {
    user,
    declaration: { module, name, values: ["ExternalName", "ClusterIP", "NodePort", "LoadBalancer"] },
  };
}
