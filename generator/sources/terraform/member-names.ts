import { placeOf } from "../../load/document.js";
import type { Diagnostics } from "../../model/diagnostics.js";
import { upperFirst } from "../../model/identifiers.js";
import type { MemberNames, TerraformMode } from "../../model/terraform.js";
import { camel, legalName } from "./casing.js";
import type { Field } from "./fields.js";

const words = (...lists: readonly string[]): ReadonlySet<string> => new Set(lists.join(" ").split(/\s+/));

// What the frameworks' base classes hold. A member `x` is stored in `_x`, so their `_fields` count too.
const OBJECT =
  "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf";
const ELEMENT = `${OBJECT} with addOverride cdktfStack constructNodeMetadata elementType fqn fqnToken
  friendlyUniqueId logicalIdOverride overrideLogicalId rawOverrides registeredProviderFeatures
  registerProviderFeature registerProviderFeatureUsage registerResolveDiscoveredProviderFeatureUsage
  resetOverrideLogicalId resetResolveDiscoveredProviderFeatureUsage synthesizeAttributes
  synthesizeHclAttributes terraformGeneratorMetadata terraformResourceType toHclTerraform toMetadata toTerraform`;
const RESOURCE = words(
  ELEMENT,
  `addMoveTarget addResourceTarget buildMovedBlock buildMovedBlockByTarget connection count dependsOn forEach
  hasMoved hasResourceMove imported interpolationForAttribute lifecycle markWriteOnlyAttribute moveFromId
  moveToId movedById movedByTarget provider provisioners terraformMetaArguments`,
);

export type Host = TerraformMode | "struct";

const INHERITED: Readonly<Record<Host, ReadonlySet<string>>> = {
  resource: RESOURCE,
  data: RESOURCE,
  ephemeral: RESOURCE,
  provider: words(ELEMENT, "functions metaAttributes terraformProviderSource"),
  struct: words(
    OBJECT,
    `complexObjectIndex complexObjectIsFromSet computeFqn creationStack fqn internalValue interpolationAsList
    interpolationForAttribute resolve terraformAttribute terraformResource`,
  ),
};

const SUFFIXED = words("self build node system software tfResourceType importFrom moveTo");

/** The name in the published bindings, some of whose escapes serve languages other than TypeScript. */
function publishedName(wireName: string): string {
  const name = legalName(camel(wireName));
  if (SUFFIXED.has(name)) return `${name}Attribute`;
  return name === "equals" ? "equalTo" : name.replace(/^get(?=[A-Za-z])/, "fetch");
}

/** Names the members of one class, and returns a look-up. Of two that want one name, the later has it. */
export function nameMembers(
  fields: readonly Field[],
  host: Host,
  diagnostics: Diagnostics,
): (field: Field) => MemberNames {
  const taken = new Set<string>();
  const isFree = (name: string): boolean => !taken.has(name) && !INHERITED[host].has(name);
  const claim = (stem: string): string => {
    let name = stem;
    for (let count = 2; !isFree(name); count++) name = `${stem}${count}`;
    taken.add(name);
    return name;
  };

  const names = new Map<Field, string>();
  for (const field of fields.toReversed()) {
    const name = publishedName(field.wireName);
    // With a leading underscore, a name could be the place where another member is stored.
    if (isFree(name) && !/^_(?!\d)/.test(name)) names.set(field, claim(name));
  }
  for (const field of fields.filter((each) => !names.has(each))) {
    const name = claim(legalName(`${publishedName(field.wireName).replace(/^_+/, "")}Attribute`));
    names.set(field, name);
    diagnostics.warn({
      ...placeOf(field.trail),
      code: "renamed",
      message: `"${field.wireName}" is called ${name} in code, because its usual name is taken.`,
    });
  }

  const wireNames = new Set(fields.map(({ wireName }) => wireName));
  const accessor = (usual: string, escaped: string, sibling: string): string =>
    claim(isFree(usual) && !wireNames.has(sibling) ? usual : escaped);
  return (field) => {
    const name = names.get(field) ?? "";
    const title = upperFirst(name);
    return {
      name,
      putName: accessor(`put${title}`, `putTf${title}`, `put_${field.wireName}`),
      resetName: accessor(`reset${title}`, `resetTf${title}`, `reset_${field.wireName}`),
      inputName: accessor(`${name}Input`, `${name}TfInput`, `${field.wireName}_input`),
    };
  };
}
