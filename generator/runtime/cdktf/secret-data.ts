// A Secret's maps, each of which may be a token or hold some.
import {
  Fn,
  FOR_EXPRESSION_KEY,
  FOR_EXPRESSION_VALUE,
  forExpression,
  Lazy,
  Token,
  type IResolvable,
} from "cdktf";
import { hclExpression } from "./hcl.js";
import { asLiteral } from "./literal-text.js";
import { isOpaque } from "./object-metadata.js";

/** A call on the program's own values. The framework's `Fn` misquotes their text. */
function called(name: string, values: readonly unknown[]): IResolvable {
  return Lazy.anyValue({
    produce: (context) =>
      `\${${name}(${values.map((value) => hclExpression(context.resolve(asLiteral(value)))).join(", ")})}`,
  });
}

function encoded(text: unknown): unknown {
  return Token.isUnresolved(text)
    ? called("base64encode", [text])
    : Buffer.from(String(text ?? "")).toString("base64");
}

/** A map of text, with each value in base64. */
export function encodedMap(map: unknown): unknown {
  if (isOpaque(map))
    return forExpression(
      Token.asAny(map),
      Fn.base64encode(Token.asString(FOR_EXPRESSION_VALUE)),
      FOR_EXPRESSION_KEY,
    );
  const entries = Object.entries(map ?? {}).filter(([, text]) => text !== undefined);
  return Object.fromEntries(entries.map(([key, text]) => [key, encoded(text)]));
}

/** The later map wins. */
export function merged(first: unknown, second: unknown): unknown {
  if (isOpaque(first) || isOpaque(second)) return called("merge", [first ?? {}, second ?? {}]);
  return { ...(first as object), ...(second as object) };
}
