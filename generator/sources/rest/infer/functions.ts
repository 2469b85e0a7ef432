import type { Api } from "../document/api.js";
import { declaresStatus, isSpoken } from "../document/content.js";
import type { Operation } from "../document/operations.js";
import { isBinary } from "../document/payloads.js";
import { isItem } from "../document/route.js";
import { pascal, plural } from "../words.js";
import { responseList } from "./envelope.js";
import { wordsOfPath } from "./names.js";

/** Why a GET gives no function, if it gives none. */
export function functionFault({ payloads }: Api, operation: Operation): string | undefined {
  const response = payloads.response(operation);
  if (!response) return declaresStatus(operation, 200) ? undefined : "It returns no body.";
  const { mediaType, type } = response;
  if (!isSpoken(mediaType) || mediaType.includes("form")) return `It returns ${mediaType}, not JSON.`;
  return isBinary(type) ? "It returns a file." : undefined;
}

export function functionName({ payloads, settingFor }: Api, operation: Operation): string {
  const words = wordsOfPath(operation.route, (parameter) => settingFor.has(parameter));
  const many = !isItem(operation.route) && responseList(payloads, operation);
  return `get${pascal((many ? plural(words) : words).filter((word, index) => index > 0 || word !== "get")) || "Root"}`;
}
