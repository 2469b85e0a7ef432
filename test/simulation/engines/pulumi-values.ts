// Values as Pulumi's engine passes them.
import { PASSWORDS, SECRET_NOTE } from "../rules/secrets";

const SIGNATURE = "4dabf18193072939515e22adb298388d";
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

const isSecret = (value) => typeof value === "object" && value !== null && SIGNATURE in value;

/** What crosses gRPC is copied, and loses what JSON cannot hold. */
export const copied = (value) => (value === undefined ? undefined : JSON.parse(JSON.stringify(value)));

/** One password is left as plain text, since the provider must know a password when it sees one. */
export function withSecretsMarked(inputs) {
  const mark = (value) =>
    value === SECRET_NOTE || PASSWORDS.indexOf(value) > 0
      ? { [SIGNATURE]: "1b47061264138c4ac30d75fd1eb44270", value }
      : value;
  return Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, mark(value)]));
}

/** What anybody can read of `value` in a state file. */
export function plainTextOf(value) {
  if (typeof value !== "object" || value === null) return String(value);
  let text = "";
  if (!isSecret(value)) for (const key in value) text += `${key}:${plainTextOf(value[key])} `;
  return text;
}

export function secretTextOf(value) {
  if (isSecret(value)) return JSON.stringify(value.value);
  return typeof value === "object" && value !== null ? Object.values(value).map(secretTextOf).join(" ") : "";
}
