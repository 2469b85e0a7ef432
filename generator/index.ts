export type { Input, NpmInput, UrlInput } from "./load/input.js";
export { formatDiagnostic, SpecsmithError, type Diagnostic } from "./model/diagnostics.js";
export { loadConfig, type ConfiguredPackage } from "./pipeline/config.js";
export { convert, type ConvertOptions, type ConvertResult } from "./pipeline/convert.js";
export { diff, type DiffOptions } from "./pipeline/diff.js";
export { generate } from "./pipeline/generate.js";
export type { GenerateOptions, GenerateResult, SdkTarget, Target } from "./pipeline/options.js";
export type { Change, DiffReport } from "./surface/change.js";
export { formatDiff, type ReportOptions } from "./surface/report.js";
