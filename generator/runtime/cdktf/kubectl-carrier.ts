// An object as a `kubectl_manifest`, under server-side apply.
import { dependable } from "cdktf";
import { isKind, mayChangeVersion, type Carrier, type Owner } from "./carrier.js";
import { takeOver } from "./handover.js";
import { kubectlField } from "./kubectl-references.js";
import { kubernetesCarrier } from "./kubernetes-carrier.js";
import { offer, prerequisitesOf } from "./prerequisites.js";
import { encodedMap, merged } from "./secret-data.js";
import type { Values } from "./tables.js";
import { yamlBody } from "./yaml-body.js";

const STEP = /\[(\d+)\]|\["([^"]*)"\]|([^.[]+)/g;

/** The keys of a path as `kubernetes_manifest` writes it: `a.b[0]["c.d"]`. An index is a number. */
function stepsOf(path: string): (string | number)[] {
  return [...path.matchAll(STEP)].map(([, index, quoted, bare]) =>
    index ? Number(index) : (quoted ?? bare ?? ""),
  );
}

function waitFor(owner: Owner): Values | undefined {
  const { condition, fields } = owner.options.wait ?? {};
  const field = Object.entries(fields ?? {}).map(([path, pattern]) => ({
    key: stepsOf(path)
      .map((step) => (typeof step === "number" ? `[${step}]` : step))
      .join("."),
    value: pattern === "*" ? ".*" : pattern,
    value_type: "regex",
  }));
  return condition || fields ? { condition, field: fields && field } : undefined;
}

/** The server merges `stringData` into `data`, where no manager owns it, so a key that is removed would stay. */
function manifestOf(owner: Owner): Values {
  const { stringData, ...object } = owner.written;
  if (!isKind(owner, "v1", "Secret") || !stringData) return owner.written;
  return { ...object, data: merged(object.data, encodedMap(stringData)) };
}

export const KUBECTL_CARRIER: Carrier = {
  type: "kubectl_manifest",
  providerName: "kubectl",
  blocks: { timeouts: {}, wait_for: { condition: {}, field: {} } },

  attach(owner) {
    const { timeouts, wait } = owner.options;
    if (timeouts?.update ?? timeouts?.delete)
      owner.refuse("is a kubectl_manifest, whose only timeout is `create`. That serves for updates too.");
    const dotted = Object.keys(wait?.fields ?? {}).find((path) =>
      stepsOf(path).some((step) => String(step).includes(".")),
    );
    if (dotted)
      owner.refuse(`is a kubectl_manifest, which cannot wait for a key with a dot in it: ${dotted}`);
    offer(owner);
    takeOver(owner, kubernetesCarrier(owner.table).type);
  },

  argumentsFor(owner) {
    const { adopt, computedFields, fieldManager, timeouts, wait } = owner.options;
    return {
      manifest: manifestOf(owner),
      server_side_apply: true,
      // "Terraform" is the Kubernetes provider's name too. Under kubectl's, what that has set can be removed.
      field_manager: fieldManager?.name ?? (adopt ? "kubectl" : "Terraform"),
      force_conflicts: fieldManager?.forceConflicts ?? adopt,
      ignore_fields: computedFields?.map((path) => stepsOf(path).join(".")),
      wait_for_rollout: wait?.rollout ?? false,
      wait_for: waitFor(owner),
      // A delete waits for finalizers, so that an operator outlasts its objects. Nothing outlasts a Namespace.
      wait: !isKind(owner, "v1", "Namespace"),
      delete_cascade: "Background",
      timeouts,
    };
  },

  finish(owner, body) {
    // Up to here it is `manifest`, so that overrides reach into it as they do on the other provider.
    body.yaml_body ??= yamlBody(body.manifest);
    delete body.manifest;
    const needs = [...((body.depends_on as unknown[]) ?? []), ...prerequisitesOf(owner).map(dependable)];
    if (needs.length > 0) body.depends_on = [...new Set(needs)];
    // The provider replaces an object when this attribute changes. Ignored, the new version is applied in place.
    const lifecycle = (body.lifecycle ?? {}) as { ignore_changes?: unknown[] | "all" };
    const ignored = lifecycle.ignore_changes ?? [];
    if (mayChangeVersion(owner) && ignored !== "all")
      body.lifecycle = { ...lifecycle, ignore_changes: [...ignored, "api_version"] };
  },

  locate: kubectlField,
};
