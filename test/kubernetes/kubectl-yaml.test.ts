// Each input is read by kubectl, which needs no cluster for that, and by specsmith.
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { BareScalar, sentKey } from "../../generator/load/kubectl-yaml";
import { parseText } from "../../generator/load/parse";
import { unwrapLists } from "../../generator/load/recognise";
import { SpecsmithError } from "../../generator/model/diagnostics";
import { condaPackage, ENGINES, withoutEngines } from "../support/downloads";
import { bareScratch, writeTree } from "../support/paths";
import { run } from "../support/run";
import { BODIES, FILES, object, WORDS } from "../support/yaml-samples";

const REFUSED = "refused";

/** docs/limits.md lists these. A sample that comes to agree must leave its list. */
const ONLY_WE_READ = [
  ...[".inf", "-.Inf", ".nan", String.raw`"\/"`, String.raw`"\ud83d\ude00"`, "[a?b]", "[:a]"].map(value),
  "a tab after a dash",
  "a tab on an empty line",
  "a tab before a comment",
  "an anchor with a dot",
  "an object after a marker",
  "a directive",
];
const ONLY_KUBECTL_READS = [
  ...[String.raw`"\'"`, "[-, a]"].map(value),
  "plain text that goes on at the margin, in brackets",
  "a block that starts |# comment",
  "a block whose header is under its key",
  "an alias before a colon",
];
const READ_OTHERWISE = [
  ...["{a:}", "[a:]", "[?a]"].map(value),
  "a next-line character",
  "an empty line after an escaped line break",
  "an end marker alone",
];

function value(text) {
  return `the value ${JSON.stringify(text)}`;
}

function sent(parsed) {
  if (parsed instanceof BareScalar) return parsed.value === 0 ? 0 : parsed.value;
  if (Array.isArray(parsed)) return parsed.map(sent);
  if (typeof parsed !== "object" || parsed === null) return parsed;
  return Object.fromEntries(Object.entries(parsed).map(([key, each]) => [sentKey(parsed, key), sent(each)]));
}

/** As JSON with no prototypes, so that keys such as `constructor` are compared like any other. */
const plain = (objects) =>
  JSON.parse(JSON.stringify(objects), (_key, each) =>
    each && typeof each === "object" && !Array.isArray(each) ? new Map(Object.entries(each)) : each,
  );

function ours(text, readAs) {
  try {
    const { values } = parseText(text.replace(/^\uFEFF/, ""), "in.yaml", readAs);
    return plain(values.map(sent).flatMap(unwrapLists).filter(Boolean));
  } catch (error) {
    if (error instanceof SpecsmithError) return REFUSED;
    throw error;
  }
}

/** What kubectl makes of each text. One process reads them all, with a known object after each. */
async function theirs(texts) {
  const name = (index) => `in/${String(index).padStart(5, "0")}`;
  const files = texts.flatMap((text, index) => [
    [`${name(index)}-a.yaml`, text],
    [`${name(index)}-b.yaml`, object("", "divider")],
  ]);
  const cwd = writeTree(bareScratch(), { ...Object.fromEntries(files), config: "" });
  const args = ["patch", "--local", "-f", "in", "--type", "merge", "-p", "{}", "-o", "json"];
  // Not the one on PATH: releases differ, as in whether YAML may start with a brace.
  const kubectl = join(await condaPackage(ENGINES.kubectl), "bin", "kubectl");
  const { stdout, stderr } = await run(kubectl, args, {
    cwd,
    env: { KUBECONFIG: join(cwd, "config") },
  });
  const results = [[]];
  for (const each of stdout.split(/^(?=\{)/m).map((text) => JSON.parse(text))) {
    if (each.metadata.name === "divider") results.push([]);
    else results.at(-1).push(each);
  }
  expect(results).toHaveLength(texts.length + 1);
  return texts.map((_, index) =>
    stderr.includes(`${name(index)}-a.yaml`) ? REFUSED : plain(results[index]),
  );
}

describe.skipIf(withoutEngines("micromamba"))("against kubectl", () => {
  const samples = [
    ...Object.entries(BODIES).map(([name, body]) => [name, object(body)]),
    ...WORDS.map((word) => [`the word ${word}`, object(`v: ${word}`)]),
    ...WORDS.map((word) => [`the key ${word}`, object(`v:\n  ${word}: 1`)]),
    ...Object.entries(FILES),
  ];
  const expected = new Map();
  beforeAll(async () => {
    const results = await theirs(samples.map(([, text]) => text));
    samples.forEach(([name], index) => expected.set(name, results[index]));
  }, 900_000);

  test.for(samples)("%s", ([name, text]) => {
    const [result, kubectl] = [ours(text, "kubectl"), expected.get(name)];
    const refusals = [result === REFUSED, kubectl === REFUSED];
    if (ONLY_WE_READ.includes(name)) expect(refusals).toEqual([false, true]);
    else if (ONLY_KUBECTL_READS.includes(name)) expect(refusals).toEqual([true, false]);
    else if (READ_OTHERWISE.includes(name)) {
      expect(refusals).toEqual([false, false]);
      expect(result).not.toEqual(kubectl);
    } else expect(result).toEqual(kubectl);
    // `generate` does not know beforehand that a file holds Kubernetes objects.
    expect(ours(text, "by-content")).toEqual(result);
  });

  async function expectAgreement(bodies, numRuns) {
    const texts = fc.sample(bodies, { seed: 1, numRuns }).map((body) => object(body));
    const results = await theirs(texts);
    texts.forEach((text, index) => expect(ours(text, "kubectl"), text).toEqual(results[index]));
    expect(results.filter((result) => result !== REFUSED).length).toBeGreaterThan(numRuns / 2);
  }
  const joined = (parts, maxLength, between = "") =>
    fc.array(parts, { minLength: 1, maxLength }).map((each) => each.join(between));

  test("words that look like numbers", async () => {
    const word = joined(fc.constantFrom(..."00011789__..-+eExob"), 6).filter((each) => each !== "-");
    await expectAgreement(
      word.map((each) => `v: ${each}\nw:\n  ${each}: 1`),
      400,
    );
  });

  test("repeated keys and merges, in any order", async () => {
    const pair = fc.oneof(
      fc
        .tuple(fc.constantFrom("a", "'a'", "b", "on", "yes", "8", "010"), fc.nat(99))
        .map((it) => it.join(": ")),
      fc.constantFrom("<<: *p", "<<: *q", "<<: [*p, *q]", "<<: [*q, *p]", "? b"),
    );
    const anchors = "p: &p { a: p, on: p }\nq: &q { a: q, b: q, 010: q, yes: q }\n";
    const mapping = fc.oneof(
      joined(pair, 6, "\n  ").map((pairs) => `\n  ${pairs}`),
      joined(pair, 6, ", ").map((pairs) => ` { ${pairs} }`),
    );
    await expectAgreement(
      mapping.map((each) => `${anchors}v:${each}`),
      200,
    );
  });

  test("brackets, quotes and blocks at any indentation", async () => {
    const gap = fc.constantFrom(" ", "\n", "\n ", "\n  ", "\n      ", "\n\n  ", " \n\t");
    const spaced = (...parts) => fc.tuple(...parts.map((part) => gap.map((each) => part + each)));
    const line = fc.constantFrom("    a", "    b ", "      c", "", "    ", "     ", "    # d", "    \te");
    const header = fc.constantFrom("|", "|-", "|+", ">", ">-", ">+", "|2", ">2");
    const written = fc.oneof(
      spaced("[", '"a",', "{", "b: 1,", "},").map((parts) => `${parts.join("")}]`),
      spaced('"a', "b\\\n c", "d").map((parts) => `${parts.join("")}"`),
      spaced("'a", "''b").map((parts) => `${parts.join("")}'`),
      fc.tuple(header, joined(line, 5, "\n")).map(([start, lines]) => `${start}\n    first\n${lines}`),
    );
    await expectAgreement(
      written.map((each) => `v:\n  a: ${each}\n  z: 1`),
      400,
    );
  });
});
