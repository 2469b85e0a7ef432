import type { Call, Source } from "./rest-api.js";

/** The top-level fields that a source draws on. */
export function fieldsIn(source: Source): string[] {
  if ("field" in source) return source.field.slice(0, 1);
  if ("list" in source) return source.list.flatMap(fieldsIn);
  return "object" in source ? Object.values(source.object).flatMap(fieldsIn) : [];
}

export function fieldsSentBy({ parameters = [], body = [] }: Call): Set<string> {
  return new Set([...parameters, ...body].flatMap(({ from }) => fieldsIn(from)));
}
