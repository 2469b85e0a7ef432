import type { RestField } from "../../../model/rest.js";
import type { TypeRef } from "../../../model/types.js";
import { wordsOf } from "../../../model/words.js";
import { hasKind, itemsOf, membersOf, Payloads } from "../document/payloads.js";
import { nounOf, type Route } from "../document/route.js";
import { bare, pascal, singular } from "../words.js";
import { guessed, stated, type Fact } from "./fact.js";

const SECRET_WORD =
  /(?:password|passwd|passphrase|passcode|secret|token|credential|apikey|privatekey|accesskey|secretkey|kubeconfig)$|^(?:pass|pwd|psk|jwt|otp|dsn|authorization)$/;
const SECRET_PHRASE = /(?:connection (?:string|uri|url)|(?:recovery|backup|scratch) code)$/;
/** Words after a secret's name that still mean the secret itself. */
const FORM_OF_VALUE =
  /^(?:value|data|pem|hash|string|text|plaintext|base64|b64|json|header|confirmation|\d+)$/;
/** Words before "key" or "token" that make it a name or a position, not a credential. */
const HARMLESS =
  /^(?:public|pub|primary|ssh|gpg|pgp|authorized|host|sort|partition|hash|range|row|foreign|idempotency|object|cache|tag|label|topology|routing|project|issue|group|parent|lookup|unique|external|field|attribute|metric|kms|page|next|continuation|pagination|sync|skip|max|min|total|input|output|stop|file|task|pause|flow|dynamic|resource|item|variable|config|setting|property|feature|flag)$/;
const SECRET_OWNER = /(?:token|key|secret|credential|password)s?$/i;
const PUBLIC_OWNER = /(?:ssh|gpg|pgp|public|deploy)keys?$/i;
const OWNED_VALUE = /^(?:(?:primary_?)?key|value|data|plaintext|encrypted_?value|sha1)$/i;

function holdsText(type: TypeRef): boolean {
  return membersOf(itemsOf(type) ?? type).some(
    (member) =>
      member.kind === "any" ||
      (member.kind === "map" && holdsText(member.values)) ||
      (member.kind === "string" && !member.values && !member.format?.startsWith("date")),
  );
}

function namesSecret(wireName: string): boolean {
  const words = wordsOf(wireName);
  while (words.length > 1 && FORM_OF_VALUE.test(words.at(-1) ?? "")) words.pop();
  const [last = "", before] = singular(words).reverse();
  // Several keys are most often public ones, or the keys of a map.
  if (words.at(-1) === "keys")
    return /^(?:api|access|secret|private|auth|signing|encryption)$/.test(before ?? "");
  if (last === "key") return before !== undefined && !HARMLESS.test(before);
  if (last === "token") return !HARMLESS.test(before ?? "");
  return (
    SECRET_WORD.test(last.replace(/\d+$/, "")) || SECRET_PHRASE.test(singular(wordsOf(wireName)).join(" "))
  );
}

function saysPublic(doc: string): boolean {
  return /\b(?:ssh|public) key/i.test(doc) && !/private|secret/i.test(doc);
}

const MAY_NAME_SECRET =
  /pass|pwd|psk|secret|token|key|cred|kubeconfig|jwt|otp|dsn|authorization|connection|code/i;

/** Whether a field's name says that it is a password, a token or a key. `owner` is its type's name. */
export function looksSecret(wireName: string, type: TypeRef, owner: string, doc = ""): boolean {
  const owned =
    OWNED_VALUE.test(wireName) && SECRET_OWNER.test(owner) && !PUBLIC_OWNER.test(owner) && !saysPublic(doc);
  return (owned || (MAY_NAME_SECRET.test(wireName) && namesSecret(wireName))) && holdsText(type);
}

/** Whether a secret's description says that later reads do not give it in full. */
export function saysMasked(doc: string | undefined): boolean {
  return /\bmask|redact|obfuscat|truncat|\bonly\b[^.]*\b(?:once|creat)/i.test(doc ?? "");
}

const PAYLOAD = /^(?:data|values?|payload|content|plaintext|(?:string|binary)data)$/;

/** Whether a path says that what it holds is secret. */
export function keepsSecrets({ segments }: Route): boolean {
  return segments.some(({ words }) => /^(?:secret|credential)s?$/.test(words.at(-1) ?? ""));
}

/** Whether a field is what its object is there to hold. */
export function isPayload({ wireName, type }: Pick<RestField, "wireName" | "type">): boolean {
  return PAYLOAD.test(bare(wireName)) && (holdsText(type) || hasKind(type, "object") || hasKind(type, "map"));
}

/** Whether a field is a secret. `owner` is its type's name, and `inStore` whether its path keeps secrets. */
export function inferSecret(
  declared: readonly RestField[],
  field: Pick<RestField, "wireName" | "type" | "doc">,
  owner: string,
  inStore: boolean,
): Fact<true> | undefined {
  if (declared.some(({ secret }) => secret))
    return stated(true, "it is write-only, a password or marked as secret");
  if (looksSecret(field.wireName, field.type, owner, field.doc)) return guessed(true, "its name suggests it");
  return inStore && isPayload(field)
    ? guessed(true, "it is the payload of a path that keeps secrets")
    : undefined;
}

/** Whether a list or a plain value that a path gives is a secret as a whole. */
export function isSecretAnswer(payloads: Payloads, type: TypeRef, route: Route): boolean {
  const inStore = keepsSecrets(route);
  const items = itemsOf(type);
  if (items) return inStore && payloads.fields(items).some(isPayload);
  return looksSecret(pascal(nounOf(route)), type, "") || (inStore && isPayload({ wireName: "value", type }));
}
