import type { Paging } from "../../../model/rest-api.js";
import type { Operation } from "../document/operations.js";
import type { Unwrapped } from "../infer/envelope.js";
import { inferPaging } from "../infer/paging.js";
import type { PagingOverride } from "../overrides/format.js";
import type { Spot } from "../overrides/spot.js";
import type { Assembly } from "./assembly.js";

function writtenPaging(written: PagingOverride, spot: Spot): Paging | undefined {
  const { kind, parameter, first } = written;
  const [pagesAt, totalAt, nextAt, itemAt = ["id"]] = [
    written.pagesAt,
    written.totalAt,
    written.nextAt,
    written.itemAt,
  ].map((dotted) => dotted?.split("."));
  const lacks = (key: string): undefined => spot.invalid(`Paging by ${kind} needs \`${key}\`.`, "Add it.");
  if (kind === "none") return undefined;
  if (kind === "link") return nextAt ? { kind, nextAt } : lacks("nextAt");
  if (parameter === undefined) return lacks("parameter");
  if (kind === "cursor") return nextAt ? { kind, parameter, nextAt } : lacks("nextAt");
  if (kind === "after") return { kind, parameter, itemAt };
  return kind === "page" ? { kind, parameter, first, pagesAt, totalAt } : { kind, parameter, totalAt };
}

/** How a list goes on: as its own entry says, or the defaults, or else as the document suggests. */
export function pagingOf(
  assembly: Assembly,
  operation: Operation,
  list: Unwrapped,
  own: PagingOverride | undefined,
  spot: Spot,
): Paging | undefined {
  const written = own ?? assembly.defaults.paging;
  return written
    ? writtenPaging(written, spot.at("paging"))
    : inferPaging(assembly.payloads, operation, list);
}
