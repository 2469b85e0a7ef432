import * as pulumi from "@pulumi/pulumi";
import { hasToken, type Args } from "./resource-class.js";

export interface ProviderSetting {
  readonly type: "string" | "boolean" | "number" | "object";
  /** The environment variable that is read where the argument is absent. */
  readonly env?: string;
  readonly secret?: boolean;
  /** The settings within an object. Their variables apply only if the object is passed. */
  readonly fields?: ProviderSettings;
}

export type ProviderSettings = Readonly<Record<string, ProviderSetting>>;

export type ProviderClass = new (
  name: string,
  args?: Args,
  opts?: pulumi.ResourceOptions,
) => pulumi.ProviderResource;

function fromEnvironment({ type, env }: ProviderSetting): unknown {
  const text = env && process.env[env];
  if (!text || type === "string") return text || undefined;
  if (type === "number") return Number.isNaN(Number.parseFloat(text)) ? undefined : Number.parseFloat(text);
  // The spellings that Go's strconv.ParseBool takes, as the plugins do.
  if (/^(?:1|t|T|true|TRUE|True)$/.test(text)) return true;
  return /^(?:0|f|F|false|FALSE|False)$/.test(text) ? false : undefined;
}

function withFallbacks(value: unknown, { fields }: ProviderSetting): unknown {
  if (!fields || !value) return value;
  const given = value as Args;
  const filled = Object.entries(fields).map(([key, field]) => [key, given[key] ?? fromEnvironment(field)]);
  return { ...given, ...Object.fromEntries(filled) };
}

/** Provider configuration is text, so everything but a string is sent as JSON. */
function encode(given: unknown, setting: ProviderSetting): unknown {
  const value = given ?? fromEnvironment(setting);
  if (value === undefined) return undefined;
  const text =
    setting.type === "string"
      ? value
      : pulumi.output(value).apply((known) => JSON.stringify(withFallbacks(known, setting)));
  return setting.secret ? pulumi.secret(text) : text;
}

export function providerClass(
  plugin: string,
  settings: ProviderSettings,
  defaults: pulumi.ResourceOptions,
): ProviderClass {
  return class Provider extends pulumi.ProviderResource {
    static readonly __pulumiType = plugin;

    static override isInstance(value: unknown): value is Provider {
      return hasToken(value, `pulumi:providers:${plugin}`);
    }

    constructor(name: string, args?: Args, opts?: pulumi.ResourceOptions) {
      const inputs = Object.entries(settings).map(([key, setting]) => [key, encode(args?.[key], setting)]);
      super(plugin, name, Object.fromEntries(inputs), pulumi.mergeOptions(defaults, opts));
    }
  };
}
