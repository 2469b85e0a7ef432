// Advice in Terraform's words.
import type { Advice } from "../values/refusal.js";

export function wordsFor(advice: Advice): string {
  switch (advice.code) {
    case "set-url":
      return "Set `url` in the provider block.";
    case "timeout":
      return "The resource's `timeouts` block sets this limit.";
    case "refresh":
      return "Plan again, without -refresh=false, and it is created again.";
    case "find-and-import":
      return "Look for it before trying again, and if it is there, adopt it with an `import` block.";
    case "forget":
      return "`terraform state rm ADDRESS` takes the resource out of the state, and touches no object.";
    case "one-holder":
      return "Two resources cannot manage one object. Give this one another name, or remove one of them from the configuration.";
    case "import":
      return (
        `To manage it, add an \`import\` block with \`id = ${JSON.stringify(advice.id).replace(/([$%])\{/g, "$1$1{")}\`. ` +
        "If the resource has only been renamed in the configuration, add a `moved` block. " +
        "A replacement under `create_before_destroy` needs a new name."
      );
    case "allow-replacement":
      return "Undo the change, or allow the replacement by running `terraform taint ADDRESS` first.";
    case "same-name":
      return "Undo the change, or give the object a new name too. Without `create_before_destroy`, the old object is destroyed first.";
  }
}
