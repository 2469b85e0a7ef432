import { TerraformResource, Token } from "cdktf";
import { metadataOf, type Owner } from "./carrier.js";
import { hclBody, hclString } from "./hcl.js";
import { asLiteral } from "./literal-text.js";
import type { Values } from "./tables.js";

/**
 * `kubernetes_manifest` destroys an object whose API version changes, and no condition can see a resource's earlier
 * state. So this keeps the version that an object was made with, and fails the plan if the program has another.
 */
export class VersionGuard extends TerraformResource {
  readonly #owner: Owner;

  constructor(owner: Owner) {
    super(owner, "version", {
      terraformResourceType: "terraform_data",
      terraformGeneratorMetadata: { providerName: "terraform" },
    });
    this.#owner = owner;
  }

  #body(): Values {
    const owner = this.#owner;
    const { apiVersion, kind } = owner.written;
    const { name, namespace } = metadataOf(owner);
    const addresses = [owner, this].map((each) => `${each.terraformResourceType}.${each.friendlyUniqueId}`);
    const message =
      `The API version of ${addresses[0]} has changed, for which the Kubernetes provider would destroy the object. ` +
      `To keep it, run \`terraform state rm ${addresses.join(" ")}\` and give the construct \`adopt: true\`. ` +
      "With a KubectlProvider in the stack, such a change is made in place.";
    return {
      input: apiVersion,
      // Under another name it is another object, which starts afresh.
      triggers_replace: asLiteral(
        [kind, namespace, name].filter((part) => part && !Token.isUnresolved(part)),
      ),
      lifecycle: {
        ignore_changes: ["input"],
        postcondition: [
          { condition: `\${self.input == ${hclString(String(apiVersion))}}`, error_message: message },
        ],
      },
    };
  }

  /** The framework would put its own `lifecycle` in place of one among the attributes. */
  override toTerraform(): unknown {
    return this.#fragment(this.#body());
  }

  override toHclTerraform(): unknown {
    return this.#fragment(hclBody(this.#body(), { lifecycle: { postcondition: {} } }));
  }

  #fragment(body: Values): unknown {
    return { resource: { [this.terraformResourceType]: { [this.friendlyUniqueId]: body } } };
  }
}
