import { pathToFileURL } from "node:url";
import { JSONPathEnvironment, JSONPathError, type JSONPathQuery } from "json-p3";
import { SpecsmithError, type Place } from "../../model/diagnostics.js";
import { asObject } from "../document.js";
import { readDataFile } from "../files.js";
import { LIMITS } from "../limits.js";
import { displayPath } from "../locate.js";
import { validateAgainst } from "../validate.js";

export type Edit =
  | { readonly kind: "remove" }
  | { readonly kind: "update"; readonly value: unknown }
  | { readonly kind: "copy"; readonly source: JSONPathQuery };

export interface Action {
  readonly place: Required<Place>;
  /** The target as its author wrote it. */
  readonly text: string;
  readonly target: JSONPathQuery;
  readonly edit: Edit;
}

export interface Overlay {
  /** The URL of the document that it was written for. */
  readonly extends?: string;
  readonly actions: readonly Action[];
}

interface WrittenAction {
  readonly target: string;
  readonly update?: unknown;
  readonly copy?: string;
  readonly remove?: boolean;
}

const TEXT = { type: "string" };

function extensible(required: readonly string[], properties: object): object {
  return {
    type: "object",
    required,
    properties,
    patternProperties: { "^x-": {} },
    additionalProperties: false,
  };
}

/** `info` and `description` change nothing, so they are not held to the specification. */
const SCHEMA = extensible(["actions"], {
  $schema: TEXT,
  overlay: {},
  info: {},
  extends: TEXT,
  actions: {
    type: "array",
    items: extensible(["target"], {
      target: TEXT,
      description: {},
      update: {},
      copy: TEXT,
      remove: { type: "boolean" },
    }),
  },
});

const JSON_PATH = new JSONPathEnvironment({ maxRecursionDepth: 2 * LIMITS.nesting });

export function badOverlay(place: Place, message: string, fix: string): SpecsmithError {
  return new SpecsmithError({ ...place, code: "invalid-overlay", message, fix });
}

function compile(text: string, place: Place): JSONPathQuery {
  try {
    return JSON_PATH.compile(text.trim());
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error;
    throw badOverlay(
      place,
      `It is not a JSONPath of RFC 9535: ${error.message}.`,
      "Put names with punctuation in brackets, and compare with ==, as in $.paths['/servers'].get.parameters[?@.name == 'page'].",
    );
  }
}

function editOf({ remove, update, copy }: WrittenAction, place: Required<Place>): Edit {
  if (remove) return { kind: "remove" };
  if (update !== undefined && copy !== undefined)
    throw badOverlay(place, "It has both update and copy.", "Make an action of each.");
  if (copy !== undefined)
    return { kind: "copy", source: compile(copy, { ...place, at: `${place.at}/copy` }) };
  if (update !== undefined) return { kind: "update", value: update };
  throw badOverlay(place, "It changes nothing.", "Give it update, copy or remove: true.");
}

function checkVersion(version: unknown, file: string): void {
  if (version === undefined) {
    const fix =
      "An overlay starts with overlay: 1.1.0. For a file of specsmith's overrides, use --overrides.";
    throw badOverlay({ file }, "It is not an OpenAPI Overlay.", fix);
  }
  // YAML reads an unquoted 1.0 as the number 1.
  if (/^1(?:\.[01](?:\.\d+)?)?$/.test(String(version))) return;
  const message = `${JSON.stringify(version)} is not a version of the Overlay specification that specsmith reads.`;
  throw badOverlay({ file, at: "/overlay" }, message, "Use 1.0.0 or 1.1.0.");
}

/** Reads and checks an OpenAPI Overlay, of version 1.0 or 1.1. */
export function readOverlay(path: string): Overlay {
  const document = readDataFile(path, displayPath(path));
  const { file, value } = document;
  checkVersion(asObject(value).overlay, file);
  validateAgainst(SCHEMA, document);
  const written = value as { extends?: string; actions: readonly WrittenAction[] };
  const base = pathToFileURL(path).href;
  return {
    extends:
      written.extends && URL.canParse(written.extends, base)
        ? new URL(written.extends, base).href
        : undefined,
    actions: written.actions.map((action, index) => {
      const place = { file, at: `/actions/${index}` };
      const target = compile(action.target, { file, at: `${place.at}/target` });
      return { place, text: action.target.trim(), target, edit: editOf(action, place) };
    }),
  };
}
