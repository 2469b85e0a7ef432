import type { TerraformModel } from "../../../model/terraform.js";
import type { Render } from "../../../print/templates.js";
import type { Framework } from "../framework.js";
import type { ShapeLayout } from "./shape-modules.js";

export interface BindingsContext {
  readonly model: TerraformModel;
  readonly layout: ShapeLayout;
  readonly framework: Framework;
  readonly render: Render;
}
