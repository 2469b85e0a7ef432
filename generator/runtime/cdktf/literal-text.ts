import { Lazy, Tokenization } from "cdktf";

/** A string token, or a number token that was put into a string. */
const TOKEN = /(\$\{TfToken\[[^\]]+\]\}|-\d\.\d+e\+\d{3})/;

/** Terraform reads `$${` as `${`, but has no escape for a longer run of signs, so that is interpolated. */
function escapeTemplate(text: string): string {
  return text.replace(/\$+|%+/g, (signs, index: number) => {
    if (text[index + signs.length] !== "{") return signs;
    return signs.length === 1 ? signs + signs : `\${"${signs}"}`;
  });
}

function literalString(text: string): string {
  const pieces = text.split(TOKEN);
  if (pieces.length === 1) return escapeTemplate(text);
  // On its own, a token may stand for a value that is not a string.
  if (pieces[1] === text) return text;
  // The framework takes even an escaped `${` for the start of an expression, so each token is resolved alone.
  return Lazy.stringValue({
    produce: (context) =>
      pieces
        .map((piece, index) => {
          if (index % 2 === 1) return String(context.resolve(piece));
          // A last "$" would escape the token that follows.
          return escapeTemplate(piece).replace(/\$$/, (sign) =>
            index + 1 < pieces.length ? '${"$"}' : sign,
          );
        })
        .join(""),
  });
}

/** A copy of `value` whose text, keys included, Terraform takes literally. Tokens stay tokens. */
export function asLiteral(value: unknown): unknown {
  if (typeof value === "string") return literalString(value);
  if (typeof value !== "object" || value === null || Tokenization.isResolvable(value)) return value;
  if (Array.isArray(value)) return value.map(asLiteral);
  if (value instanceof Date) return value.toISOString();
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, item]) => item !== undefined)
      // The framework copies objects by assignment, which would lose this key.
      .map(([key, item]) => [key === "__proto__" ? '${"__proto__"}' : literalString(key), asLiteral(item)]),
  );
}
