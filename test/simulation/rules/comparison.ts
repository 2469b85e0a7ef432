// What a program asks for, against what a server holds.
import { isDeepStrictEqual } from "node:util";
import { agrees } from "../api/fields";

const show = (value) => JSON.stringify(value) ?? "nothing";

/** A phrase for each input that `values` do not have. `checksHidden` includes the one that reads never show. */
export function mismatches(kind, inputs, values, checksHidden = false) {
  return kind.fields
    .filter((field) => field.name in inputs && (checksHidden || !field.hidden))
    .filter((field) => !agrees(field, inputs[field.name], values[field.wire]))
    .map(({ name, wire }) => `${name} is ${show(values[wire])} and not ${show(inputs[name])}`);
}

export function changedFields(kind, before, after) {
  return kind.fields.filter(({ wire }) => !isDeepStrictEqual(before[wire] ?? "", after[wire] ?? ""));
}

export const names = (texts, { name, wire = name }) =>
  texts.some((text) => new RegExp(`\\b(${name}|${wire})\\b`).test(text));
