import { lowerFirst } from "../../../model/identifiers.js";
import type { RestField } from "../../../model/rest.js";
import { STRING } from "../../../model/types.js";
import { wordsOf } from "../../../model/words.js";
import type { Api } from "../document/api.js";
import type { DeclaredParameter, Operation } from "../document/operations.js";
import { membersOf } from "../document/payloads.js";
import { nounBefore } from "../document/route.js";
import { camelName, pascal } from "../words.js";

/** Names that say nothing of what they pick. */
const VAGUE = /^(?:id|uu?id|guid|sid|pk|name|slug|key|index|number|identifier)$/i;

export function pathParameter(operation: Operation, name: string): DeclaredParameter | undefined {
  return operation.parameters.find((each) => each.in === "path" && each.name === name);
}

/** A path parameter as a field. Documents often forget to declare one. */
export function pathField({ payloads }: Api, operation: Operation, name: string): RestField {
  const declared = pathParameter(operation, name);
  const field = declared && payloads.parameter(operation, declared);
  const typed =
    field && membersOf(field.type).every(({ kind }) => kind !== "any" && kind !== "object" && kind !== "map");
  return typed
    ? { ...field, input: "required" }
    : { name, wireName: name, type: STRING, input: "required", output: "maybe", doc: field?.doc };
}

/** A path parameter's name with what it picks: zoneId for the `{id}` in /zones/{id}/records. */
export function qualifiedName({ route }: Operation, name: string): string {
  const noun = nounBefore(route, route.parameters.indexOf(name));
  return lowerFirst(pascal([...(noun.length > 0 ? noun : ["parent"]), ...wordsOf(name)]));
}

/** The name in programs of a path parameter that picks a parent. */
export function parentName(operation: Operation, name: string): string {
  return VAGUE.test(name) ? qualifiedName(operation, name) : camelName(name);
}
