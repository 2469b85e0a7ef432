import type { Findings, Inspection } from "./inspection.js";

type Row = readonly [label: string, text: string];

function section(title: string, rows: readonly Row[]): string[] {
  const width = Math.min(40, Math.max(0, ...rows.map(([label]) => label.length)));
  return rows.length > 0
    ? [[title, ...rows.map(([label, text]) => `  ${label.padEnd(width)}  ${text}`)].join("\n")]
    : [];
}

/** Names that have the same grounds share a line. */
function rowsOf(findings: Findings): Row[] {
  return Object.entries(findings).flatMap(([key, found]) => {
    const lines = new Map<string, { values: string[]; note: string }>();
    for (const { value, origin, reason } of [found ?? []].flat()) {
      const note = origin ? `  [${origin}: ${reason}]` : "";
      const group = value.includes(" ") ? value : note;
      lines.set(group, { values: [...(lines.get(group)?.values ?? []), value], note });
    }
    const label = key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
    return [...lines.values()].map(({ values, note }, index): Row => [
      index === 0 ? label : "",
      values.join(", ") + note,
    ]);
  });
}

export function inspectionText({ provider, resources, functions, leftOut }: Inspection): string {
  const sections = [
    ...section("Provider", rowsOf(provider)),
    ...Object.entries(resources).flatMap(([name, findings]) => section(`Resource ${name}`, rowsOf(findings))),
    ...Object.entries(functions).flatMap(([name, findings]) => section(`Function ${name}`, rowsOf(findings))),
    ...section(
      "Left out",
      leftOut.map(({ operation, reason }) => [operation, reason]),
    ),
  ];
  // Text from a document must not drive the terminal.
  return sections.join("\n\n").replace(/[^\P{Cc}\n]/gu, " ");
}
