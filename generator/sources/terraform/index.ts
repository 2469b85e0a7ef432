import { descend, placeOf, type SourceDocument } from "../../load/document.js";
import type { Diagnostics } from "../../model/diagnostics.js";
import { select } from "../../model/select.js";
import type { TerraformMode, TerraformModel } from "../../model/terraform.js";
import type { Documented } from "../../model/types.js";
import type { SourceContext } from "../source.js";
import { legalName, pascal } from "./casing.js";
import { classNamer, type Nameable } from "./class-names.js";
import { expectObject, namedEntries, type NamedEntry } from "./expect.js";
import { blockFields, documentationOf, type Field } from "./fields.js";
import { readFunctions } from "./functions.js";
import { pickProvider, type PickedProvider } from "./pick-provider.js";
import { ShapeTable } from "./shape-table.js";
import { withPublishedUntyped } from "./untyped-members.js";

type Item = Nameable & Documented;

function readItem({ name, value, trail }: NamedEntry, mode: TerraformMode, diagnostics: Diagnostics): Item {
  const at = descend(trail, "block");
  const block = expectObject(value.block, at);
  const fields = withPublishedUntyped(blockFields(block, at, diagnostics), mode, name);
  return { ...documentationOf(block), type: name, mode, fields, trail };
}

/** The provider's own configuration, with Terraform's `alias` after its attributes. */
function readProvider(
  { address, schema, trail: schemaTrail }: PickedProvider,
  diagnostics: Diagnostics,
): Item {
  const trail = descend(schemaTrail, "provider");
  const entry = { name: address.name, value: expectObject(schema.provider, trail), trail };
  const item = readItem(entry, "provider", diagnostics);
  const alias: Field = {
    wireName: "alias",
    doc: "A name that tells this configuration of the provider from others.",
    type: { layers: [], element: "string" },
    input: "optional",
    writeOnly: false,
    trail,
  };
  const own = item.fields.filter(({ wireName }) => wireName !== alias.wireName);
  const isBlock = ({ type }: Field): boolean =>
    typeof type.element !== "string" && type.element.syntax === "block";
  return { ...item, fields: [...own.filter((field) => !isBlock(field)), alias, ...own.filter(isBlock)] };
}

/** Reads the output of `terraform providers schema -json`. */
export function readTerraform(documents: readonly SourceDocument[], context: SourceContext): TerraformModel {
  const { diagnostics } = context;
  const picked = pickProvider(documents, context);
  const { address, schema, trail } = picked;
  const terrain = context.target === "cdktn";

  const read = (key: string, mode: TerraformMode): Item[] =>
    namedEntries(schema, key, trail).flatMap(
      (entry) => diagnostics.attempt(() => readItem(entry, mode, diagnostics)) ?? [],
    );
  const ephemeral = read("ephemeral_resource_schemas", "ephemeral");
  const items = [...read("resource_schemas", "resource"), ...read("data_source_schemas", "data")];
  const provider = readProvider(picked, diagnostics);
  const functions = terrain ? readFunctions(schema, trail) : [];
  diagnostics.throwIfFailed();
  if (terrain) items.push(...ephemeral);
  else if (ephemeral.length > 0) {
    diagnostics.warn({
      ...placeOf(descend(trail, "ephemeral_resource_schemas")),
      code: "ephemeral-omitted",
      message: `CDKTF has no ephemeral resources, so the provider's ${ephemeral.length} are left out.`,
      fix: "Use --target cdktn to have them.",
    });
  }

  const nameClass = classNamer(address.name, terrain, diagnostics);
  const named = [...items, provider].map((item) => {
    const names = nameClass(item);
    return { item, names, selectors: [item.type, names.name, names.folder] };
  });
  const chosen = new Set(select(named, context.selection));

  const table = new ShapeTable(diagnostics);
  const resources = named
    .filter((entry) => chosen.has(entry) || entry.item === provider)
    .map(({ item, names }) => {
      const { name, configName, folder, namespace } = names;
      const { type, mode, doc, deprecated } = item;
      return {
        name,
        configName,
        folder,
        namespace,
        doc,
        deprecated,
        binding: { type, mode },
        ...table.add(item, names),
      };
    });
  const className = `${legalName(pascal(address.name))}ProviderFunctions`;
  return {
    family: "terraform",
    provider: address,
    defaultName: `${terrain ? "cdktn" : "cdktf"}-${address.name}`,
    shapes: table.shapes,
    resources,
    functions: functions.length > 0 ? { className, items: functions } : undefined,
  };
}
