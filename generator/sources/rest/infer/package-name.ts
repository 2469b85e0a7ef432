const FILLER =
  /['’]s\b|\b(?:the|rest|http|web|open ?api|api|specification|documentation|reference|v?\d[\d.]*)\b/gi;
const MAX_TITLE_WORDS = 4;
const MAX_LENGTH = 64;
/** An engine would take these for its own, or for the plugin of Kubernetes packages. */
const TAKEN = /^(?:pulumi|kubernetes)$/;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
}

/** A provider's name: the npm name without its scope, or else the telling words of the document's title. */
export function packageName(npmName: string | undefined, title: string, forTerraform = false): string {
  const prefix = forTerraform ? /^(?:cdkt[fn]|terraform(?:-provider)?)-/ : /^pulumi-/;
  const words =
    npmName === undefined
      ? [...new Set(wordsIn(title.replace(FILLER, " ")))].slice(0, MAX_TITLE_WORDS)
      : wordsIn(npmName.replace(/^@[^/]*\//, "").replace(prefix, ""));
  const name = words.join("-").slice(0, MAX_LENGTH).replace(/-$/, "");
  if (name === "") return "api";
  return /^\d/.test(name) || TAKEN.test(name) ? `api-${name}` : name;
}
