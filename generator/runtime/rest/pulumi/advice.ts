// Advice in Pulumi's words.
import type { Advice } from "../values/refusal.js";

export function wordsFor(advice: Advice, provider: string): string {
  switch (advice.code) {
    case "set-url":
      return `Run \`pulumi config set ${provider}:url URL\`, or pass \`url\` to the Provider.`;
    case "timeout":
      return "The option `customTimeouts` sets this limit.";
    case "refresh":
      return "Run `pulumi refresh`, and the next update creates it again.";
    case "find-and-import":
      return "Look for it before trying again, and if it is there, adopt it with the `import` resource option.";
    case "forget":
      return "`pulumi state delete URN` takes the resource out of the state, and touches no object.";
    case "one-holder":
      return "Two resources cannot manage one object. Give this one another name, or remove one of them from the program.";
    case "import":
      return (
        `To manage it, adopt it with the resource option \`import: ${JSON.stringify(advice.id)}\`. ` +
        "If the resource has only been renamed in the program, give it the `aliases` option."
      );
    case "allow-replacement":
      return `Undo the change, or allow the replacement with the resource option \`replaceOnChanges: ${JSON.stringify(advice.fields)}\`.`;
    case "same-name":
      return "Undo the change, or give the object a new name too. Only if it holds nothing that you need, the option `deleteBeforeReplace` destroys it first.";
  }
}
