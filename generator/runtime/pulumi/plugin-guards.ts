// What Pulumi's Kubernetes plugin gets wrong for custom kinds. Each is refused before the plugin sees it.
import * as pulumi from "@pulumi/pulumi";
import { deletesPatchTargets, FIRST_SAFE_PLUGIN } from "../../model/kubernetes-plugin.js";
import type { Args } from "./resource-class.js";

/** A provider's version wins over the resource's own. Pulumi keeps it in an internal member. */
function servingVersion(token: string, opts: pulumi.CustomResourceOptions): string | undefined {
  const provider = opts.provider ?? opts.parent?.getProvider(token);
  return provider ? (provider as { __version?: string }).__version : opts.version;
}

function refuseUnsafePatch(token: string, opts: pulumi.CustomResourceOptions): void {
  const version = servingVersion(token, opts);
  if (!version || !deletesPatchTargets(version)) return;
  throw new Error(
    `${token}: version ${version} of the Kubernetes plugin would delete the patched object when this Patch is removed. ` +
      `Use a provider of version ${FIRST_SAFE_PLUGIN} or later.`,
  );
}

/** The plugin strips the secret mark from all but `data` and `stringData` of any kind named Secret, inputs included. */
function refusingSecrets(inputs: Args, token: string): Args {
  async function unlessSecret(key: string, value: unknown): Promise<unknown> {
    if (!(await pulumi.isSecret(pulumi.output(value)))) return value;
    throw new Error(
      `${token}: '${key}' holds a secret, which the Kubernetes plugin would store in plain text, as the kind is named Secret. ` +
        "Refer to a core Secret that holds the value, or wrap it in pulumi.unsecret if it may be stored so.",
    );
  }
  const isExposed = (key: string, value: unknown): boolean =>
    typeof value === "object" && key !== "data" && key !== "stringData";
  return Object.fromEntries(
    Object.entries(inputs).map(([key, value]) => [
      key,
      isExposed(key, value) ? unlessSecret(key, value) : value,
    ]),
  );
}

/** The inputs to send for an object of a custom kind. */
export function guardCustomKind(inputs: Args, token: string, opts: pulumi.CustomResourceOptions): Args {
  const { apiVersion, kind } = inputs;
  if (typeof kind !== "string") return inputs;
  if (token.endsWith(`:${kind}Patch`)) refuseUnsafePatch(token, opts);
  return kind === "Secret" && apiVersion !== "v1" ? refusingSecrets(inputs, token) : inputs;
}

/** The plugin refuses only the built-in lists that it knows. Any other passes a preview and fails the update. */
export function refuseList(token: string): never {
  throw new Error(`${token}: a list is not an object, so it cannot be created. Create each of its items.`);
}
