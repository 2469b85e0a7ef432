// One call from Terraform: the secrets that it meets, and the diagnostics with which it is answered.
import { messageOf } from "../http/responses.js";
import { secretParts } from "../lifecycle/address.js";
import type { ResourceContext } from "../lifecycle/context.js";
import { overrideFor, overrideKey } from "../lifecycle/overrides.js";
import type { Provider } from "../lifecycle/provider.js";
import { printJson } from "../values/json.js";
import { Redactor } from "../values/redactor.js";
import { remedyOf, type Remedy } from "../values/refusal.js";
import type { SchemaNode } from "../values/schema-node.js";
import { secretsIn } from "../values/secret-parts.js";
import { shownText } from "../values/shown-text.js";
import { isEmpty, type Fields, type Value } from "../values/value.js";
import { wordsFor } from "./advice.js";
import type { Attribute } from "./attributes.js";
import { providerBlock } from "./blocks.js";
import { partOf, type Cty } from "./cty.js";
import type { Outlet } from "./outputs.js";
import type { AttributePath } from "./validation.js";
import type { Kind } from "./view.js";

export interface Diagnostic {
  readonly severity: "error" | "warning";
  readonly text: string;
  readonly path?: AttributePath;
}

/** A value that repeats a secret is withheld, and not just marked, so a shorter one counts as chance. */
const SHORTEST_REPEAT = 8;

const WITHHELD = {
  secret: [
    "holds a secret and is not sensitive",
    "it should be kept, as a sensitive value",
    { secret: true },
  ],
  type: [
    "does not have the type that the document gives it",
    "it should be kept, as JSON text",
    { schema: {} },
  ],
} as const;

export class Exchange {
  readonly diagnostics: Diagnostic[] = [];
  readonly #provider: Provider;
  readonly #own = new Redactor(SHORTEST_REPEAT);
  #settings?: readonly Attribute[];

  constructor(provider: Provider) {
    this.#provider = provider;
  }

  report(severity: Diagnostic["severity"], message: string, remedy: Remedy = {}, path?: AttributePath): void {
    const { api, redactor } = this.#provider;
    this.#settings ??= providerBlock(api).attributes;
    const text = this.#settings.reduce(
      (said, { key, name }) => said.replaceAll(`\`${key}\``, `\`${name}\``),
      shownText(message, remedy, wordsFor, redactor),
    );
    if (!this.diagnostics.some((each) => each.text === text)) this.diagnostics.push({ severity, text, path });
  }

  fail(error: unknown): void {
    this.report("error", messageOf(error), remedyOf(error));
  }

  remember(secrets: readonly Value[]): void {
    this.#own.add(secrets);
    this.#provider.redactor.add(secrets);
  }

  learn(
    kind: Kind,
    { fields, applied = {}, address = [] }: { fields: Fields; applied?: Fields; address?: readonly Value[] },
  ): void {
    this.remember([
      ...secretsIn(fields, kind.node),
      ...secretsIn(applied, kind.node),
      ...secretParts(kind, address),
    ]);
  }

  /** Terraform does not tell a provider which values the configuration has marked as sensitive. */
  contextFor(
    kind: Kind,
    about: Pick<ResourceContext, "owner" | "plannedAt">,
    seconds?: number,
  ): ResourceContext {
    return {
      ...this.#provider.contextFor(kind.node, seconds),
      ...about,
      resource: kind.resource,
      holdings: this.#provider.holdings,
      stack: "",
      warn: (message, remedy) => this.report("warning", message, remedy),
      isMarkedSecret: () => false,
      isMarkedSecretAt: () => false,
      noteSecrets: (fields, address) => this.learn(kind, { fields, address }),
    };
  }

  /** With `prior`, a value that was withheld before is not named again. */
  outlet(kind?: Kind, prior?: Cty): Outlet {
    const isSecret = (value: Value, node: SchemaNode): boolean => {
      const text = typeof value === "string" ? value : printJson(value);
      return (
        secretsIn(value, node).some((part) => !isEmpty(part) && typeof part !== "boolean") ||
        this.#own.reveals(text) ||
        this.#provider.credentials.reveals(text)
      );
    };
    const withheld: Outlet["withheld"] = ({ property, trail }, why) => {
      const stepInto = (value: Cty, { name }: { name: string }): Cty =>
        partOf(Array.isArray(value) ? partOf(value, 0) : value, name);
      if (prior !== undefined && trail.reduce(stepInto, prior) === null) return;
      const [problem, when, rule] = WITHHELD[why];
      const key = trail
        .flatMap((each) => (each.key === undefined ? [] : overrideKey(each.node.field)))
        .join(".");
      const override = kind && overrideFor(kind.resource, when, { fields: { [key]: rule } });
      this.report("warning", `${property} ${problem}, so it is given as null.`, { override });
    };
    return { property: "", trail: [], isSecret, withheld };
  }
}
