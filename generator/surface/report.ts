import { markdownCode } from "../print/text.js";
import type { Change, DiffReport } from "./change.js";

export interface ReportOptions {
  readonly format?: "text" | "markdown" | "json";
  /** Lists every path of a change to a shared type, and not only the first few. JSON always does. */
  readonly allPaths?: boolean;
}

const MAX_LISTED_PATHS = 3;
const NAMES_PER_LINE = 4;

interface Section {
  readonly title: string;
  readonly changes: readonly Change[];
}

function sectionsOf({ changes }: DiffReport): Section[] {
  return [true, false]
    .map((breaking) => ({ breaking, listed: changes.filter((change) => change.breaking === breaking) }))
    .filter(({ listed }) => listed.length > 0)
    .map(({ breaking, listed }) => ({
      title: `${breaking ? "Breaking" : "Compatible"} changes (${listed.length})`,
      changes: listed,
    }));
}

function verdictOf({ changes, bump }: DiffReport): string {
  const breaking = changes.filter((change) => change.breaking).length;
  const counts =
    changes.length === 0 ? "No changes" : `${breaking} breaking, ${changes.length - breaking} compatible`;
  return `${counts}. Suggested version bump: ${bump}.`;
}

/** The lines under a change to a shared type. Where it breaks programs, every resource that has it is named. */
function otherPaths(change: Change, all: boolean, spell: (path: string) => string): string[] {
  const { path, alsoAt, morePaths, affects, breaking } = change;
  const listed = all ? alsoAt : alsoAt.slice(0, MAX_LISTED_PATHS);
  const lines = listed.map((each) => `also ${spell(each)}`);
  const rest = alsoAt.length - listed.length;
  if (rest === 0) return morePaths ? [...lines, "and at longer paths"] : lines;
  const isShown = (entry: string): boolean => [path, ...listed].some((each) => each.startsWith(`${entry}.`));
  const unnamed = breaking ? affects.filter((entry) => !isShown(entry)).map(spell) : [];
  lines.push(`and at ${rest} more${morePaths ? " and longer ones" : ""}${unnamed.length > 0 ? ", in:" : ""}`);
  for (let start = 0; start < unnamed.length; start += NAMES_PER_LINE) {
    lines.push(`  ${unnamed.slice(start, start + NAMES_PER_LINE).join(", ")}`);
  }
  return lines;
}

function textOf(report: DiffReport, allPaths: boolean): string[] {
  const lines = (change: Change): string[] => [
    `  ${`${change.kind} ${change.subject}`.padEnd(17)} ${change.path}${change.detail && `: ${change.detail}`}`,
    ...otherPaths(change, allPaths, String).map((line) => `${" ".repeat(22)}${line}`),
  ];
  return [
    `${report.old} -> ${report.new}`,
    ...sectionsOf(report).flatMap(({ title, changes }) => ["", title, ...changes.flatMap(lines)]),
    "",
    verdictOf(report),
  ];
}

function markdownOf(report: DiffReport, allPaths: boolean): string[] {
  const row = (change: Change): string => {
    const paths = [markdownCode(change.path), ...otherPaths(change, allPaths, markdownCode)].join("<br>");
    return `| ${change.kind} ${change.subject} | ${paths} | ${change.detail && markdownCode(change.detail)} |`;
  };
  return [
    `## ${markdownCode(report.old)} to ${markdownCode(report.new)}`,
    "",
    verdictOf(report),
    ...sectionsOf(report).flatMap(({ title, changes }) => [
      "",
      `### ${title}`,
      "",
      "| Change | Path | Detail |",
      "| --- | --- | --- |",
      ...changes.map(row),
    ]),
  ];
}

/** A report as `specsmith diff` prints it. */
export function formatDiff(
  report: DiffReport,
  { format = "text", allPaths = false }: ReportOptions = {},
): string {
  if (format === "json") return `${JSON.stringify(report, null, 2)}\n`;
  return `${(format === "text" ? textOf : markdownOf)(report, allPaths).join("\n")}\n`;
}
