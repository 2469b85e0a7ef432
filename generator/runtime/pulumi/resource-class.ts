import * as pulumi from "@pulumi/pulumi";
import { BASE_METHODS, isInternalName } from "./base-members.js";

export type Args = Readonly<Record<string, unknown>>;

/** The table that a generated class file holds. */
export interface ResourceTable {
  readonly name: string;
  readonly token: string;
  readonly inputs: readonly string[];
  readonly required?: readonly string[];
  /** Properties that only the server sets. */
  readonly outputs?: readonly string[];
  /** Inputs that always have these values. */
  readonly constants?: Args;
  readonly secrets?: readonly string[];
  /** Tokens under which the same object may be in a stack's state. */
  readonly aliases?: readonly string[];
  /** Sends keys that the table does not list. Otherwise they are left out, with a warning. */
  readonly open?: boolean;
  /** The list of a custom Kubernetes kind. */
  readonly list?: boolean;
}

export interface PackageBehaviour {
  /** Options that the caller's own override, such as the plugin's version. */
  readonly defaults: pulumi.CustomResourceOptions;
  /** Whether `get` takes a `state` argument, whose values go to the provider's Read. */
  readonly getTakesState?: boolean;
  /** Gives the inputs to send, and throws for those that cannot be sent safely. */
  readonly guard?: (inputs: Args, opts: pulumi.CustomResourceOptions) => Args;
}

export interface ResourceClass {
  new (name: string, args?: Args, opts?: pulumi.CustomResourceOptions): pulumi.CustomResource;
  readonly __pulumiType: string;
}

/** Reads an argument without mistaking an inherited member, such as `toString`, for one. */
function argument(args: Args, key: string): unknown {
  return key in Object.prototype && !Object.hasOwn(args, key) ? undefined : args[key];
}

/** Pulumi turns each input into text for a debug label, which throws where a field is named `toString`. */
function hasNoText(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasNoText);
  return (
    typeof value === "object" &&
    value !== null &&
    Object.hasOwn(value, "toString") &&
    typeof value.toString !== "function"
  );
}

function inputsOf(
  table: ResourceTable,
  args: Args,
  opts: pulumi.CustomResourceOptions,
): Map<string, unknown> {
  const { inputs, outputs = [], constants = {} } = table;
  // A key must be present for its Output to exist on the resource.
  const declared = [...inputs, ...outputs].filter((key) => !isInternalName(key));
  const values = new Map<string, unknown>(declared.map((key) => [key, undefined]));
  if (opts.id) {
    for (const key of values.keys()) values.set(key, argument(args, key));
  } else {
    const missing = opts.urn ? undefined : table.required?.find((key) => argument(args, key) === undefined);
    if (missing !== undefined) throw new Error(`Missing required property '${missing}'`);
    for (const key of inputs) if (argument(args, key) !== undefined) values.set(key, args[key]);
    for (const [key, value] of Object.entries(args)) {
      if (value === undefined || inputs.includes(key)) continue;
      if (table.open) values.set(key, value);
      else void pulumi.log.warn(`${table.token} has no input '${key}', so it was not sent.`);
    }
    for (const [key, value] of Object.entries(constants)) values.set(key, value);
  }
  for (const key of table.secrets ?? []) {
    if (values.get(key) !== undefined) values.set(key, pulumi.secret(values.get(key)));
  }
  return values;
}

export function hasToken(value: unknown, token: string): boolean {
  return (value as { __pulumiType?: unknown } | null | undefined)?.__pulumiType === token;
}

export function resourceClass(table: ResourceTable, behaviour: PackageBehaviour): ResourceClass {
  const { token, aliases, secrets } = table;
  const fixed: pulumi.CustomResourceOptions = {
    ...(aliases && { aliases: aliases.map((type) => ({ type })) }),
    ...(secrets && { additionalSecretOutputs: [...secrets] }),
  };

  class Resource extends pulumi.CustomResource {
    static readonly __pulumiType = token;

    static get(name: string, id: pulumi.Input<pulumi.ID>, third?: Args, fourth?: Args): Resource {
      const [state, opts] = behaviour.getTakesState ? [third, fourth] : [undefined, third];
      return new Resource(name, state, { ...opts, id });
    }

    static override isInstance(value: unknown): value is Resource {
      return hasToken(value, token);
    }

    constructor(name: string, args?: Args, opts?: pulumi.CustomResourceOptions) {
      const given = Object.fromEntries(inputsOf(table, args ?? {}, opts ?? {}));
      const inputs = { ...(behaviour.guard?.(given, opts ?? {}) ?? given) };
      for (const [key, value] of Object.entries(inputs))
        if (hasNoText(value)) inputs[key] = Promise.resolve(value);
      super(token, name, inputs, pulumi.mergeOptions(pulumi.mergeOptions(behaviour.defaults, opts), fixed));
    }
  }
  for (const method of BASE_METHODS.filter((name) =>
    [...table.inputs, ...(table.outputs ?? [])].includes(name),
  )) {
    const original: unknown = Reflect.get(Resource.prototype, method);
    Object.defineProperty(Resource.prototype, method, { get: () => original, set: () => {} });
  }
  return Object.defineProperty(Resource, "name", { value: table.name });
}
