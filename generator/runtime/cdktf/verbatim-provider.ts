import { TerraformProvider } from "cdktf";
import type { Values } from "./tables.js";

interface Fragment {
  readonly provider: Record<string, Values[]>;
}

/**
 * A provider whose configuration keeps its keys. The framework turns them all into snake case, those of maps
 * included, except below a key named `tags`. So it is shown the whole configuration below that key. A token
 * around each map would hide its keys too, but `addOverride` cannot reach into a token.
 */
export class VerbatimProvider extends TerraformProvider {
  override toTerraform(): Fragment {
    return this.#belowTags(super.toTerraform);
  }

  override toHclTerraform(): Fragment {
    return this.#belowTags(super.toHclTerraform);
  }

  #belowTags(synthesise: () => Fragment): Fragment {
    const nested: unknown = Object.create(this, {
      synthesizeAttributes: { value: () => ({ tags: this.synthesizeAttributes() }) },
      synthesizeHclAttributes: { value: () => ({ tags: this.synthesizeHclAttributes() }) },
      rawOverrides: { value: { tags: this.rawOverrides } },
      metaAttributes: { value: { tags: this.metaAttributes } },
    });
    const fragment = synthesise.call(nested);
    const type = this.terraformResourceType;
    const blocks = (fragment.provider[type] ?? []).map(({ tags }) => tags as Values);
    return { ...fragment, provider: { [type]: blocks } };
  }
}
