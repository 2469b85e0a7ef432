// The published bindings case their names with this library, which capitalises a letter after a digit.
import camelCase from "camelcase";
import { upperFirst } from "../../model/identifiers.js";

/** A provider repeats a few thousand words in up to a million places. */
const camelCased = new Map<string, string>();

/** Characters that an identifier cannot hold become "_", but the result may be empty or start with a digit. */
export function camel(text: string): string {
  let name = camelCased.get(text);
  if (name === undefined)
    camelCased.set(text, (name = camelCase(text, { locale: false }).replace(/\W/g, "_")));
  return name;
}

export function pascal(text: string): string {
  return upperFirst(camel(text));
}

export function kebab(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])/g, "$1-$2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1-$2")
    .replace(/[^A-Za-z\d]/g, "-")
    .toLowerCase();
}

/** Reserved words are left alone: they are legal as members, and as names that a module exports. */
export function legalName(name: string): string {
  return /^[A-Za-z_]/.test(name) ? name : `_${name}`;
}
