import type Handlebars from "handlebars";
import { messageOf, SpecsmithError } from "../model/diagnostics.js";
import { installedPath, requireModule } from "./installation.js";
import compileOptions from "./template-options.json";

/** Renders `templates/<name>.hbs`. A view must have every key that its template prints. */
export type Render = (name: string, view: object) => string;

export interface UserTemplate {
  readonly file: string;
  readonly text: string;
}

type Template = (view: object) => string;

function builtIn(): ReadonlyMap<string, () => TemplateSpecification> {
  return requireModule(installedPath("dist", "templates.cjs"));
}

export function templateNames(): string[] {
  return [...builtIn().keys()];
}

function compileUserTemplate({ file, text }: UserTemplate): Template {
  const template = (requireModule("handlebars") as typeof Handlebars).compile(text, { ...compileOptions });
  return (view) => {
    try {
      return template(view);
    } catch (error) {
      throw new SpecsmithError({
        code: "template",
        file,
        message: messageOf(error),
        fix: "Start from the built-in template of the same name, which shows the values on offer.",
      });
    }
  };
}

/** The built-in templates are compiled by the build, so the Handlebars compiler loads only for the user's. */
export function createRenderer(overrides: ReadonlyMap<string, UserTemplate> = new Map()): Render {
  const runtime = requireModule("handlebars/runtime") as typeof Handlebars;
  const specifications = builtIn();
  const templates = new Map<string, Template>();

  function load(name: string): Template {
    const override = overrides.get(name);
    if (override) return compileUserTemplate(override);
    const specification = specifications.get(name);
    if (!specification) throw new Error(`There is no template ${name}.`);
    return runtime.template(specification());
  }

  return (name, view) => {
    let template = templates.get(name);
    if (!template) templates.set(name, (template = load(name)));
    return template(view);
  };
}
