import type { OutputFile } from "../../output/file.js";
import { runtimeFile } from "../package/indexes.js";

/** The npm package that generated code imports, and the name under which it does. */
export type Framework = "cdktf" | "cdktn";

export const FRAMEWORK_TITLES: Readonly<Record<Framework, string>> = { cdktf: "CDKTF", cdktn: "CDK Terrain" };

export const PEER_DEPENDENCIES: Readonly<Record<Framework, Readonly<Record<string, string>>>> = {
  cdktf: { cdktf: "^0.21.0", constructs: "^10.4.2" },
  cdktn: { cdktn: ">=0.24.0 <1.0.0", constructs: "^10.6.0" },
};

/** The run-time code is written against CDKTF, whose API CDK Terrain keeps. */
export function frameworkRuntime(name: string, framework: Framework): OutputFile {
  const { path, content } = runtimeFile(name);
  return { path, content: content.replaceAll('require("cdktf")', `require("${framework}")`) };
}
