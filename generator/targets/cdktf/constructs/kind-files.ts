import { apiVersionOf, type KubernetesResource } from "../../../model/kubernetes.js";
import { STRING, typeAt, type Property } from "../../../model/types.js";
import type { OutputFile } from "../../../output/file.js";
import { Imports, relativeSpecifier } from "../../../print/imports.js";
import { INDENT, OPEN_MEMBER } from "../../../print/interface-members.js";
import { docComment, literal } from "../../../print/text.js";
import { RUNTIME_FOLDER } from "../../package/indexes.js";
import { modulePair } from "../../package/module-pair.js";
import { inputPrinter, type TypeOptions } from "./members.js";
import { objectNamer, SDK_FILE, type ConstructsContext } from "./type-files.js";

export const RUNTIME = "cdktf-manifests";

interface ClassFile {
  readonly module: string;
  readonly file: string;
  readonly name: string;
  readonly configName: string;
  readonly properties: readonly Property[];
  readonly open: boolean;
}

/** `apiVersion` and `kind` are constants, and most kinds' `status` is their controller's. */
export function configProperties({ type, binding }: KubernetesResource, { model }: TypeOptions): Property[] {
  const unset = ["apiVersion", "kind", ...(binding.writableStatus ? [] : ["status"])];
  return typeAt(model.types, type).properties.filter(({ name }) => !unset.includes(name));
}

function classFiles(
  spec: ClassFile,
  viewOf: (imports: Imports) => object,
  context: ConstructsContext,
): OutputFile[] {
  const { module, file, name, configName, properties, open } = spec;
  const imports = new Imports(module);
  const print = inputPrinter(context, objectNamer(context, "_inputs", { imports }));
  const members = properties.map((property) =>
    // Terraform cannot leave the name to the server, so there is no object without metadata.
    print(
      property.name === "metadata" ? { ...property, input: "required" } : property,
      docComment(property, INDENT),
    ),
  );
  const view = {
    ...viewOf(imports),
    framework: context.framework,
    name,
    configName,
    members: open ? [...members, OPEN_MEMBER] : members,
    sdk: literal(relativeSpecifier(module, SDK_FILE)),
    runtime: literal(relativeSpecifier(module, `${RUNTIME_FOLDER}/${RUNTIME}`)),
    imports: imports.view(),
  };
  context.indexes.add(module, { path: `${module}/${file}`, values: [name], types: [configName] });
  return modulePair(context.render, "cdktf/kind", `${module}/${file}`, view);
}

export function kindFiles(resource: KubernetesResource, context: ConstructsContext): OutputFile[] {
  const { binding } = resource;
  const { name: typeName, properties: all, extra } = typeAt(context.model.types, resource.type);
  const secret = binding.group === "" && all.some((property) => property.secret);
  const spec = {
    ...resource,
    ...binding,
    properties: configProperties(resource, context),
    open: extra !== undefined,
  };
  const viewOf = (imports: Imports): object => ({
    doc: docComment(resource),
    apiVersion: literal(apiVersionOf(binding)),
    kind: literal(binding.kind),
    scope: binding.scope,
    builtIn: !binding.custom,
    schemaless: binding.schemaless,
    writableStatus: binding.writableStatus,
    secret,
    typeName,
    referenceType: objectNamer(context, "_references", { imports })(resource.type),
  });
  return classFiles(spec, viewOf, context);
}

/** The class for objects of a kind that the package does not have. */
export function untypedFiles(module: string, context: ConstructsContext): OutputFile[] {
  const required = (name: string, type: Property["type"]): Property => ({
    name,
    wireName: name,
    type,
    input: "required",
    output: "always",
  });
  const properties = [
    required("apiVersion", STRING),
    required("kind", STRING),
    required("metadata", { kind: "object", id: context.model.objectMeta }),
  ];
  const spec = {
    module,
    file: "customResource",
    name: "CustomResource",
    configName: "CustomResourceConfig",
    properties,
    open: true,
  };
  const doc = docComment({ doc: "An object of any kind, with no types. Its namespace is never filled in." });
  return classFiles(spec, () => ({ doc, referenceType: "sdk$.UntypedReference" }), context);
}
