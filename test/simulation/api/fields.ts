// The fields that a request can set: what the document says of each, and what the server does with it.
import { isDeepStrictEqual } from "node:util";
import { integer, listOf, object, string } from "../../rest/support";
import { PASSWORDS } from "../rules/secrets";

/** The one `size` that every server turns down. */
export const REJECTED_SIZE = 13;

const UNIT_SECONDS = { h: 3600, m: 60, s: 1 };

function spellDuration(text) {
  if (text === "") return text;
  const parts = [...text.matchAll(/(\d+)([hms])/g)];
  const total = parts.reduce((sum, [, count, unit]) => sum + count * UNIT_SECONDS[unit], 0);
  return `${Math.floor(total / 3600)}h${Math.floor(total / 60) % 60}m${total % 60}s`;
}

const pair = (name, value) => ({ name, value });
const TAGS = { values: [["b", "a"], ["a", "c", "b"], ["c"]], store: (tags) => tags.toSorted() };

/**
 * By code name. `values` are what programs ask for, and `foreign` what only other people set. `store` gives
 * the server's own form, `initial` the value of a field that nobody set, and `quirks` the mixes that have it.
 */
const FIELDS = {
  note: { schema: { ...string, nullable: true }, values: ["one", "two", "three"], foreign: "theirs" },
  size: { schema: { ...integer, default: 1 }, initial: 1, values: [0, 1, 2, 3], foreign: 9 },
  tier: { schema: string, initial: "basic", values: ["basic", "plus"], foreign: "gold" },
  region: { schema: string, initial: "eu", values: ["eu", "us"], createOnly: true },
  labels: {
    schema: { type: "object", additionalProperties: string },
    initial: {},
    values: [{ team_name: "a" }, { team_name: "b", env: "x" }, { env: "y" }, {}],
    foreign: { team_name: "z", added: "by hand" },
  },
  rankings: {
    schema: listOf(string),
    initial: [],
    values: [["x", "y", "z"], ["z", "x", "y"], ["x"], []],
    foreign: ["y", "x", "z"],
  },
  records: {
    quirks: ["mergedItems"],
    schema: listOf(object({ name: string, value: string })),
    initial: [],
    values: [[pair("a", "1")], [pair("a", "2"), pair("b", "1")], [pair("b", "2")]],
    foreign: [pair("a", "9")],
    store: (records) => records.toSorted((left, right) => (left.name < right.name ? -1 : 1)),
  },
  // Reads always show it: an ignored field that they leave out looks the same as a write-only one.
  ipAddress: {
    quirks: ["ignoredField"],
    schema: string,
    initial: "10.0.0.1",
    values: ["10.0.1.11", "10.0.11.1"],
  },
  email: { quirks: ["derivedField"], schema: string, values: ["a@example.com", "b@example.com"] },
  userId: { quirks: ["derivedField"], schema: string },
  content: { quirks: ["rivalFields"], schema: string, initial: "", values: ["hello", "goodbye"] },
  template: { quirks: ["rivalFields"], schema: string, initial: "standard" },
  maxAge: {
    quirks: ["durations"],
    schema: string,
    values: ["90s", "1m30s", "1h", "5m"],
    foreign: "30m1s",
    store: spellDuration,
  },
  host: {
    quirks: ["trailingDot"],
    schema: string,
    values: ["a.example.com", "b.example.com", "b.example.com."],
    foreign: "example.com",
    store: (host) => host.replace(/([^.])$/, "$1."),
  },
  quota: {
    quirks: ["rounding"],
    schema: integer,
    values: [5, 16, 30],
    foreign: 64,
    store: (quota) => Math.ceil(quota / 8) * 8,
  },
  tags: {
    quirks: ["declaredSet"],
    schema: { ...listOf(string), uniqueItems: true },
    foreign: ["z"],
    ...TAGS,
  },
  groups: { quirks: ["undeclaredSet"], schema: listOf(string), foreign: ["z"], ...TAGS },
  password: { quirks: ["writeOnlySecret", "maskedSecret"], schema: string, values: PASSWORDS, hidden: true },
};

const NAME = { schema: string, required: true, values: ["alpha", "beta", "gamma", "delta"] };

const withNames = ([name, field]) => ({
  name,
  wire: name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`),
  store: (value) => value,
  ...field,
});

export function fieldsOf(has) {
  const present = Object.entries(FIELDS).filter(([, { quirks }]) => !quirks || has(...quirks));
  return [["name", NAME], ...present].map(withNames);
}

/** Whether `held` is what the server makes of `asked`. */
export const agrees = (field, asked, held) => isDeepStrictEqual(field.store(asked), held);

export function isCleared(field, held) {
  const isEmpty = held == null || held === "" || (typeof held === "object" && Object.keys(held).length === 0);
  return isEmpty || isDeepStrictEqual(held, field.initial);
}
