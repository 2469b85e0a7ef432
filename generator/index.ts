export type { Input, NpmInput, UrlInput } from "./load/input.js";
export { formatDiagnostic, SpecsmithError, type Diagnostic } from "./model/diagnostics.js";
export { loadConfig, type ConfiguredPackage } from "./pipeline/config.js";
export { generate } from "./pipeline/generate.js";
export type { GenerateOptions, GenerateResult, Target } from "./pipeline/options.js";
