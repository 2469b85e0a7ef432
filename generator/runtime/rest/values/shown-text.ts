import type { Redactor } from "./redactor.js";
import type { Advice, Remedy } from "./refusal.js";

const LONGEST_MESSAGE = 2000;

/** Text that is fit to be shown. It is cut only after redaction, which could not spot half a secret. */
export function shownText(
  message: string,
  { advice, override }: Remedy,
  wordsFor: (advice: Advice) => string,
  redactor: Redactor,
): string {
  const clean = (text: string): string => redactor.redact(text).replace(/[^\P{Cc}\n]/gu, " ");
  const said = clean(message);
  const half = LONGEST_MESSAGE / 2;
  return [
    said.length <= LONGEST_MESSAGE ? said : `${said.slice(0, half)} ... ${said.slice(-half)}`,
    ...(advice ? [clean(wordsFor(advice))] : []),
    ...(override
      ? [
          clean(
            `If ${override.when}, merge this into the overrides file and generate again:\n${override.yaml}`,
          ),
        ]
      : []),
  ].join("\n");
}
