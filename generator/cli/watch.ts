import type { GenerateOptions } from "../pipeline/options.js";
import { buildPackages } from "./build.js";

export async function watchPackages(plan: () => Promise<GenerateOptions[]>, _config?: string): Promise<void> {
  await buildPackages(await plan());
}
