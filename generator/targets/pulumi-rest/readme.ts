import { importIdOf, type RestModel } from "../../model/rest.js";
import type { OutputFile } from "../../output/file.js";
import { literal, markdownCode } from "../../print/text.js";
import type { TargetContext } from "../target.js";
import { defaultOf } from "../rest/settings.js";

function code(text: string | undefined): string {
  return text ? markdownCode(text) : "";
}

export function readmeFile(
  model: RestModel,
  { name, origins, render }: TargetContext,
  client: boolean,
): OutputFile {
  const { connection, resources, functions } = model;
  const example = resources.find(
    ({ binding, deprecated }) => deprecated === undefined && binding.read && binding.id.length > 0,
  );
  const view = {
    name,
    specifier: literal(name),
    plugin: model.name,
    title: code(model.title) || "a REST API",
    example: example
      ? { name: example.name, id: literal(importIdOf(example.binding).replaceAll("`", "")) }
      : "",
    settings: connection.settings.map((setting) => ({
      name: setting.name,
      env: (setting.env ?? []).map(code).join(", "),
      default: code(defaultOf(connection, setting.name)),
      secret: setting.secret === true,
    })),
    origins: origins.map(markdownCode),
    resources: resources.map(({ name: className, binding }) => ({
      name: className,
      create: code(`${binding.create.method} ${binding.create.path}`),
      id: binding.read ? code(importIdOf(binding)) || "any" : "none",
    })),
    functions: functions.map((each) => ({ name: each.name, path: code(each.binding.call.path) })),
    client,
  };
  return { path: "README.md", content: render("pulumi-rest/README.md", view) };
}
