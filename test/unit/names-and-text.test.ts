import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { identifier } from "../../generator/model/identifiers";
import { settleNames } from "../../generator/model/name-claims";
import { shapeNumbering } from "../../generator/model/shapes";
import { PathSet } from "../../generator/output/paths";
import { docComment, literal, valueKey } from "../../generator/print/text";

const seeded = { seed: 11, numRuns: 500 };
const pieces = [
  "*/",
  "/*",
  "*",
  "/",
  "\n",
  "\r",
  "\u2028",
  "\0",
  "\u202e",
  "@internal",
  "@",
  '"',
  "\\",
  "`",
  "${",
  "__proto__",
  '{"__proto__":',
  "a",
  " ",
];
const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));

test("a doc comment is one comment, with no tag but its own", () => {
  fc.assert(
    fc.property(hostile, fc.option(hostile, { nil: undefined }), (doc, deprecated) => {
      const comment = docComment({ doc, deprecated });
      const { statements } = ts.createSourceFile("a.ts", `${comment}let only;`, ts.ScriptTarget.Latest, true);
      expect(statements.map((statement) => statement.getText())).toEqual(["let only;"]);
      expect(ts.getJSDocTags(statements[0]).map((tag) => tag.tagName.text)).toEqual(
        deprecated === undefined ? [] : ["deprecated"],
      );
      expect(comment).not.toContain("@internal");
    }),
    seeded,
  );
});

test("literals, keys and identifiers read back as what they were", () => {
  const evaluate = (code) => new Function(`"use strict"; return ${code}`)();
  fc.assert(
    fc.property(hostile, hostile, (key, text) => {
      const value = Object.fromEntries([[key, [text]]]);
      expect(Object.entries(evaluate(literal(value)))).toEqual([[key, [text]]]);
      expect(Object.keys(evaluate(`{ ${valueKey(key)}: 1 }`))).toEqual([key]);
      expect(evaluate(`(function ${identifier(text)}() {}).name`)).toBe(identifier(text));
    }),
    seeded,
  );
});

test("settled names are distinct, ignore order, and never pass from one claim to its equal", () => {
  const claims = fc.uniqueArray(fc.stringMatching(/^[abAB]{1,2}(_[ab])?$/), { minLength: 2 });
  const settle = (identities) => {
    const made = identities.map((identity) => ({
      preferred: identity[0],
      rank: 0,
      fallback: () => ({ name: identity, identity }),
    }));
    return new Map(
      settleNames(made, { ignoreCase: true }).map((name, index) => [name.toLowerCase(), identities[index]]),
    );
  };
  fc.assert(
    fc.property(claims, (identities) => {
      const all = settle(identities);
      expect(all.size).toBe(identities.length);
      expect(settle(identities.toReversed())).toEqual(all);
      for (const [name, owner] of settle(identities.slice(1)))
        expect([owner, undefined]).toContain(all.get(name));
    }),
    seeded,
  );
});

test("types share a shape only where every member and comment agrees, at every depth", () => {
  const type = (doc, member) => ({
    properties: [{ name: "a", wireName: "a", input: "optional", output: "maybe", doc, type: member }],
  });
  const object = (id) => ({ kind: "object", id });
  const values = (...listed) => ({ kind: "string", values: listed });
  const types = [
    type("x", values("a,b")),
    type("x", values("a,b")),
    type("y", values("a,b")),
    type("x", values("a", "b")),
    ...[0, 1, 2].map((id) => type("x", object(id))),
    type("x", object(7)),
  ];
  const shapeOf = shapeNumbering(types);
  expect(types.map((_, id) => shapeOf(id))).toEqual([0, 0, 2, 3, 4, 4, 6, 7]);
});

test.for([
  [["a/b.js", "A/c.js"], /collides with a\//],
  [["a/b.js", "a/B.js"], /collides with a\/b.js/],
  [["a", "a/b.js"], /collides with a/],
  [["a/b.js", "a"], /collides with a\//],
  [["a.js", "../a.js"], /leave/],
  [["a.js", "/a.js"], /leave/],
  [["a.js", "c:\\a.js"], /character/],
])("the paths %j are refused", ([[first, second], reason]) => {
  const paths = new PathSet();
  expect([paths.add(first), paths.add(second)]).toEqual([undefined, expect.stringMatching(reason)]);
});
