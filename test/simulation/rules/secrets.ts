// Every secret of the simulation holds a run of letters that no escaping changes, so a leak is found without
// knowing how the provider would hide it.

const MARK = "Zq7xK9mW";

export const PASSWORDS = ["A", "B", "C"].map((letter) => `p@ss/"w ${MARK}Pass${letter}&<é>+`);
/** For a field that is secret only because the program says so. */
export const SECRET_NOTE = `${MARK}NoteA is private`;
export const serverSecret = (label) => `${MARK}${label}Made`;

export function encodingsOf(secret) {
  const bytes = Buffer.from(secret);
  return [
    encodeURIComponent(secret),
    new URLSearchParams({ secret }).toString(),
    secret.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`),
    JSON.stringify(secret).replaceAll("/", "\\/").replace("é", "\\u00e9"),
    ...["base64", "base64url", "hex"].map((encoding) => bytes.toString(encoding)),
    Buffer.from(`user:${secret}`).toString("base64"),
  ];
}

const SECRET = new RegExp(`${MARK}(Pass[A-C]|NoteA|[A-Za-z]+\\d+Made)`, "g");

/** The part of the mark's base64 that does not depend on its neighbours, at each of the three alignments. */
const base64Cores = [0, 1, 2].map((skipped) => btoa(MARK.slice(skipped, skipped + 6)));
const ENCODED_MARK = new RegExp([MARK, Buffer.from(MARK).toString("hex"), ...base64Cores].join("|"), "i");

/** The labels of the secrets that can be read from `text`, such as "PassA". */
export function secretsIn(text) {
  if (!ENCODED_MARK.test(text)) return [];
  const decoded = (text.match(/[\w+/-]{20,}/g) ?? []).flatMap((run) => [
    Buffer.from(run, "hex").toString("latin1"),
    ...[0, 1, 2, 3].map((skipped) => Buffer.from(run.slice(skipped), "base64").toString("latin1")),
  ]);
  return [...[text, ...decoded].join(" ").matchAll(SECRET)].map(([, label]) => label);
}

/**
 * Rule 5. What the server made is secret by its field's name. What a program chose is secret to an operation that
 * was told so: nothing marks the echo of a password in an object that is being imported.
 */
export function leakIn(text, toldSecrets) {
  const found = secretsIn(text);
  return found.find((label) => label.endsWith("Made") || secretsIn(toldSecrets()).includes(label));
}
