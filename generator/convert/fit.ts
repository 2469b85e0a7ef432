// Messages here name fields and never quote values, which may be secret.
import { isObject, type JsonObject } from "../load/document.js";
import type { Problem } from "../model/diagnostics.js";
import { didYouMean } from "../model/suggest.js";
import { literal } from "../print/text.js";
import { describeShape, memberStep } from "../surface/describe.js";
import { includesAtom, NOTHING, takesAnything, type ObjectShape, type Shape } from "../surface/surface.js";
import { BareScalar, bareValue } from "./kubectl-yaml.js";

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

function fitScalar(scalar: unknown, shape: Shape, path: string, report: Report): unknown {
  const value = bareValue(scalar);
  const text = scalar instanceof BareScalar ? scalar.text : String(value);
  if (value !== null && !accepts(shape, value) && accepts(shape, text)) {
    const message = `It is a ${typeof value} where the SDK takes text, so it was quoted.`;
    report(path, { code: "quoted", message });
    return text;
  }
  const isInexact = Number.isInteger(value) && !Number.isSafeInteger(value) && !/[.e]/i.test(text);
  if (isInexact || Number.isNaN(value)) {
    const message = "JavaScript cannot hold this number exactly, so the program would send another.";
    report(path, {
      code: "invalid-field",
      message,
      fix: "Quote it if the field also takes text, or use a smaller one.",
    });
  } else if (!accepts(shape, value)) report(path, misfit(shape));
  return value;
}

/** Pulumi's SDK spells the `x-kubernetes-*` keys of a CRD's schema with underscores. */
function spelling(key: string, object: ObjectShape | undefined): string {
  const respelt = key.startsWith("x-kubernetes-") ? key.replaceAll("-", "_") : key;
  return object?.members().has(respelt) && !object.members().has(key) ? respelt : key;
}

function fitObject(value: JsonObject, shape: Shape, path: string, report: Report): JsonObject {
  const known = (object: ObjectShape): number =>
    Object.keys(value).filter((key) => object.members().has(key)).length;
  const [object] = shape.objects.toSorted((left, right) => known(right) - known(left));
  const members = object?.members();
  const others = shape.maps[0]?.() ?? (object?.open === false ? undefined : ANYTHING);
  const fitted = new Map<string, unknown>();

  for (const [wireKey, child] of Object.entries(value)) {
    const [key, childPath] = [spelling(wireKey, object), path + memberStep(wireKey)];
    const expected = members?.get(key)?.shape() ?? others;
    if (!expected) {
      const message = "The SDK has no such field, so the program will not compile.";
      report(childPath, {
        code: "invalid-field",
        message,
        fix: didYouMean(key, members?.keys() ?? []) ?? CHECK_VERSIONS,
      });
    }
    // To Kubernetes a null field is an unset one, unless its schema says that it is nullable.
    if (child !== null || accepts(expected ?? ANYTHING, null)) {
      fitted.set(key, fit(child, expected ?? ANYTHING, childPath, report));
    } else if (!members) {
      const message = "The entry has no value, so it was left out.";
      report(childPath, { code: "null-entry", message, fix: 'Write "" for empty text.' });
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
