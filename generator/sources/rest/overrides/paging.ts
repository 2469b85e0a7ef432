import type { Paging } from "../../../model/rest-api.js";
import type { Operation } from "../document/operations.js";
import type { Unwrapped } from "../infer/envelope.js";
import { guessed, type Fact } from "../infer/fact.js";
import { bodyOptions, inferPaging } from "../infer/paging.js";
import type { Entry, Planning } from "./entries.js";
import type { FunctionOverride, PagingOverride } from "./format.js";
import { OverrideLocation } from "./location.js";

function writtenPaging(written: PagingOverride, location: OverrideLocation): Paging | undefined {
  const { kind, parameter, first } = written;
  const [pagesAt, totalAt, nextAt, itemAt = ["id"]] = [
    written.pagesAt,
    written.totalAt,
    written.nextAt,
    written.itemAt,
  ].map((dotted) => dotted?.split("."));
  const lacks = (key: string): undefined =>
    location.invalid(`Paging by ${kind} needs \`${key}\`.`, "Add it.");
  if (kind === "none") return undefined;
  if (kind === "link") return nextAt ? { kind, nextAt } : lacks("nextAt");
  if (parameter === undefined) return lacks("parameter");
  if (kind === "cursor") return nextAt ? { kind, parameter, nextAt } : lacks("nextAt");
  if (kind === "after") return { kind, parameter, itemAt };
  return kind === "page" ? { kind, parameter, first, pagesAt, totalAt } : { kind, parameter, totalAt };
}

/** How a list goes on: as its own entry says, or the defaults, or else as the document suggests. */
export function pagingOf(
  { api, defaults, root }: Pick<Planning, "api" | "defaults" | "root">,
  operation: Operation,
  list: Unwrapped,
  entry?: Entry<FunctionOverride>,
): Fact<Paging | undefined> {
  const written = entry?.override.paging ?? defaults.paging;
  const location = (entry?.override.paging ? entry.location : root.at("defaults")).at("paging");
  const fact = written
    ? location.declares(writtenPaging(written, location))
    : guessed(
        inferPaging(api.payloads, operation, list),
        "its parameters and its answer have the usual names",
      );
  const { value } = fact;
  const inBody =
    value &&
    "parameter" in value &&
    bodyOptions(api.payloads, operation).some(({ wireName }) => wireName === value.parameter);
  return inBody ? { ...fact, value: { ...value, inBody } } : fact;
}
