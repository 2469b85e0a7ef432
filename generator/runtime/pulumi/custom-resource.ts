import * as pulumi from "@pulumi/pulumi";
import { guardCustomKind } from "./plugin-guards.js";
import type { Args } from "./resource-class.js";
import { refuseUndeliverable } from "./undeliverable.js";

type UntypedClass = new (
  name: string,
  args: Args,
  opts?: pulumi.CustomResourceOptions,
) => pulumi.CustomResource;

/** `apiextensions.CustomResource` and its Patch, whose token comes from their arguments. */
export function untypedClass(suffix: "" | "Patch", defaults: pulumi.CustomResourceOptions): UntypedClass {
  class Untyped extends pulumi.CustomResource {
    declare private readonly __inputs: Args;

    static get(name: string, { apiVersion, kind, ...opts }: Args): Untyped {
      return new Untyped(name, { apiVersion, kind }, opts);
    }

    constructor(name: string, args: Args = {}, opts: pulumi.CustomResourceOptions = {}) {
      const missing = ["apiVersion", "kind"].find((key) => args[key] === undefined);
      if (missing && !opts.id && !opts.urn) throw new Error(`Missing required property '${missing}'`);
      const token = `kubernetes:${String(args.apiVersion)}:${String(args.kind)}${suffix}`;
      const keys = ["metadata", ...Object.keys(args)];
      const inputs = Object.fromEntries(keys.map((key) => [key, opts.id ? undefined : args[key]]));
      refuseUndeliverable(inputs, token);
      super(token, name, guardCustomKind(inputs, token, opts), pulumi.mergeOptions(defaults, opts));
      this.__inputs = args;
    }

    getInputs(): Args {
      return this.__inputs;
    }
  }
  return Object.defineProperty(Untyped, "name", { value: `CustomResource${suffix}` });
}
