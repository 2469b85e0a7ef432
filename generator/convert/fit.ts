// Messages here name fields and never quote values, which may be secret.
import { isObject, type JsonObject } from "../load/document.js";
import type { Problem } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { literal } from "../print/text.js";
import { describeShape, memberStep } from "../surface/describe.js";
import {
  includesAtom,
  NOTHING,
  takesAnything,
  type Member,
  type ObjectShape,
  type Shape,
} from "../surface/surface.js";
import { BareScalar, bareValue, sentKey } from "../load/kubectl-yaml.js";

export type Report = (path: string, problem: Problem) => void;

const ANYTHING: Shape = { ...NOTHING, atoms: [{ text: "any" }] };
const CHECK_VERSIONS = "Correct the manifest, or generate the SDK from the schema that it was written for.";

function accepts(shape: Shape, value: unknown): boolean {
  // A pattern, such as a strict quantity, is left to the compiler.
  const hasPattern = typeof value === "string" && shape.atoms.some(({ text }) => text.startsWith("`"));
  return hasPattern || includesAtom(shape, { text: literal(value), within: typeof value });
}

function misfit(shape: Shape): Problem {
  const message = `The SDK takes ${describeShape(shape)} here, so the program will not compile.`;
  return { code: "invalid-field", message, fix: CHECK_VERSIONS };
}

/** Whether JavaScript holds a value as it was meant. A number that is written as a float is rounded anyway. */
function isExact(value: unknown, text = ""): boolean {
  if (typeof value !== "number") return true;
  return (
    Math.abs(value) <= Number.MAX_SAFE_INTEGER ||
    String(value) === text ||
    /^[-+]?[\d_]*[.eE][\d+-]/.test(text)
  );
}

function fitScalar(scalar: unknown, shape: Shape, path: string, report: Report): unknown {
  const value = bareValue(scalar);
  // JSON's numbers come with no spelling, so the digits of a large one are already lost.
  const text = scalar instanceof BareScalar ? scalar.text : isExact(value) ? String(value) : undefined;
  if (value !== null && text !== undefined && !accepts(shape, value) && accepts(shape, text)) {
    report(path, {
      code: "quoted",
      message: `It is a ${typeof value} where the SDK takes text, so it was quoted.`,
    });
    return text;
  }
  if (!accepts(shape, value)) report(path, misfit(shape));
  else if (!isExact(value, text)) {
    const message = "JavaScript cannot hold this number exactly, so the program sends another.";
    report(path, { code: "inexact-number", message, fix: "Quote it if the field also takes text." });
  }
  return value;
}

/** A declared field keeps its name. Any other key is read as kubectl reads it. */
function keyFor(
  written: string,
  value: JsonObject,
  members: ReadonlyMap<string, Member> | undefined,
): string {
  // Pulumi's SDK spells the `x-kubernetes-*` keys of a CRD's schema with underscores.
  const spellings = [written, ...(written.startsWith("x-kubernetes-") ? [written.replaceAll("-", "_")] : [])];
  return spellings.find((key) => members?.has(key)) ?? sentKey(value, written);
}

function fitObject(value: JsonObject, shape: Shape, path: string, report: Report): JsonObject {
  const known = (object: ObjectShape): number =>
    Object.keys(value).filter((key) => object.members().has(key)).length;
  const [object] = shape.objects.toSorted((left, right) => known(right) - known(left));
  const members = object?.members();
  const others = shape.maps[0]?.() ?? (object?.open === false ? undefined : ANYTHING);
  const fitted = new Map<string, unknown>();

  for (const [written, child] of Object.entries(value)) {
    const [key, at] = [keyFor(written, value, members), path + memberStep(written)];
    const member = members?.get(key);
    const expected = member?.shape() ?? others ?? ANYTHING;
    if (!member && !others) {
      const message = "The SDK has no such field, so the program will not compile.";
      report(at, {
        code: "invalid-field",
        message,
        fix: didYouMean(key, members?.keys() ?? []) ?? CHECK_VERSIONS,
      });
    } else if (!member && key !== written) {
      const message = `kubectl reads this key as ${literal(key)}, and so does the program.`;
      report(at, { code: "key-respelt", message, fix: "If you mean it as written, quote it." });
    }
    // To Kubernetes a null is an unset field, unless the field is nullable, or a struct that is always there.
    if (child !== null || accepts(expected, null)) fitted.set(key, fit(child, expected, at, report));
    else if (member?.optional === false && expected.objects.length > 0) {
      report(at, { code: "null-value", message: "It is required but has no value, so it became {}." });
      fitted.set(key, fit({}, expected, at, report));
    } else if (!member) {
      report(at, {
        code: "null-value",
        message: "It has no value, so it was left out.",
        fix: 'Write "" for empty text.',
      });
    }
  }
  for (const [key, { optional }] of members ?? []) {
    if (optional || fitted.has(key)) continue;
    const message = "The field is required, so the program will not compile without it.";
    report(path + memberStep(key), { code: "invalid-field", message, fix: CHECK_VERSIONS });
  }
  return Object.fromEntries(fitted);
}

/** Gives a parsed value the spelling that its type takes. What does not fit is reported, and kept. */
export function fit(value: unknown, shape: Shape, path: string, report: Report): unknown {
  if (Array.isArray(value)) {
    const items = shape.lists[0]?.();
    if (!items && !takesAnything(shape)) report(path, misfit(shape));
    return value.map((item, index) => fit(item, items ?? ANYTHING, `${path}[${index}]`, report));
  }
  if (!isObject(value) || value instanceof BareScalar) return fitScalar(value, shape, path, report);
  if (shape.objects.length + shape.maps.length === 0 && !takesAnything(shape)) report(path, misfit(shape));
  return fitObject(value, shape, path, report);
}
