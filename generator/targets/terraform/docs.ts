// Pages in the Terraform Registry's layout.
import type { RestResource } from "../../model/rest.js";
import type { AttributeSchema, BlockSchema, ProviderSchema } from "../../model/terraform-schema.js";
import { compareText } from "../../model/types.js";
import { snakeName } from "../../model/words.js";
import type { OutputFile } from "../../output/file.js";
import type { Render } from "../../print/templates.js";
import type { Catalogue, Entry } from "./catalogue.js";
import { exampleBlock, hclString } from "./examples.js";
import { prose } from "./prose.js";

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: "String",
  number: "Number",
  bool: "Boolean",
  list: "List",
  set: "Set",
  map: "Map",
  single: "",
};
const GROUPS = ["Required", "Optional", "Read-Only"] as const;
/** People set one of these on nearly every object that has it, whether or not the document demands it. */
const NAMING_FIELDS = ["name", "label"];

interface Section {
  readonly path: string;
  readonly anchor: string;
  readonly groups: readonly { readonly title: string; readonly lines: readonly string[] }[];
}

function typeWords({ type, nested_type: nested }: AttributeSchema): string {
  if (nested) return `Attributes ${TYPE_WORDS[nested.nesting_mode]}`.trim();
  return [type]
    .flat(Infinity as 1)
    .map((each) => TYPE_WORDS[String(each)])
    .join(" of ");
}

function sectionsOf({ attributes, block_types: blocks = {} }: BlockSchema, parent = ""): Section[] {
  const members = [
    ...Object.entries(attributes).map(([name, each]) => ({
      name,
      ...each,
      words: typeWords(each),
      inner: each.nested_type,
    })),
    ...Object.entries(blocks).map(([name, { block }]) => ({
      name,
      ...({ optional: true } as AttributeSchema),
      words: "Block",
      inner: block,
    })),
  ].toSorted((left, right) => compareText(left.name, right.name));
  const pathOf = (name: string): string => (parent ? `${parent}.${name}` : name);
  const anchorOf = (path: string): string => `nestedatt--${path.replaceAll(".", "--")}`;
  const lines = members.map(
    ({ name, words, sensitive, deprecated, description, inner, required, optional }) => {
      const notes = [words, sensitive && "Sensitive", deprecated && "Deprecated"].filter(Boolean).join(", ");
      const link = inner && `(see [below for nested schema](#${anchorOf(pathOf(name))}))`;
      return {
        group: GROUPS[required ? 0 : optional ? 1 : 2],
        text: [`\`${name}\` (${notes})`, prose(description), link].filter(Boolean).join(" "),
      };
    },
  );
  const groups = GROUPS.map((title) => ({
    title,
    lines: lines.filter(({ group }) => group === title).map(({ text }) => text),
  }));
  return [
    { path: parent, anchor: anchorOf(parent), groups: groups.filter((group) => group.lines.length > 0) },
    ...members.flatMap(({ name, inner }) => (inner ? sectionsOf(inner, pathOf(name)) : [])),
  ];
}

export function importIdOf({ binding }: RestResource): string {
  return binding.id.map(({ name }) => snakeName(name).toUpperCase()).join(",") || "default";
}

export function resourceExample({ type, attributes, origin: { binding } }: Entry<RestResource>): string {
  return exampleBlock("resource", type, attributes, [
    ...NAMING_FIELDS,
    ...(binding.atLeastOneOf ?? []).map(([first]) => first),
  ]);
}

export interface DocsView {
  readonly name: string;
  readonly title: string;
  /** The `terraform` and `provider` blocks. */
  readonly setUp: string;
}

export function* docFiles(
  catalogue: Catalogue,
  schema: ProviderSchema,
  about: DocsView,
  render: Render,
): Generator<OutputFile> {
  const page = (
    path: string,
    block: BlockSchema | undefined,
    view: { heading: string; example: string; importing?: object },
  ): OutputFile => {
    const [top, ...nested] = sectionsOf(block ?? { attributes: {} });
    const content = render("terraform/page.md", {
      importing: "",
      description: prose(block?.description),
      provider: about.name,
      groups: top?.groups,
      nested,
      ...view,
    });
    return { path: `docs/${path}.md`, content };
  };
  yield page(
    "index",
    { ...schema.provider.block, description: `Manages ${about.title}.` },
    { heading: `${about.name} Provider`, example: about.setUp },
  );
  for (const entry of catalogue.resources) {
    const { type, origin } = entry;
    const importing = { type, id: origin.binding.read ? hclString(importIdOf(origin)) : "" };
    yield page(`resources/${entry.page}`, schema.resource_schemas[type]?.block, {
      heading: `${type} (Resource)`,
      example: resourceExample(entry),
      importing,
    });
  }
  for (const { type, page: name, attributes, origin } of catalogue.dataSources) {
    const example = exampleBlock("data", type, attributes, origin.binding.findBy?.slice(0, 1) ?? []);
    yield page(`data-sources/${name}`, schema.data_source_schemas[type]?.block, {
      heading: `${type} (Data Source)`,
      example,
    });
  }
}
