import type { OutputFiles } from "../../output/file.js";
import { SpecsmithError } from "../../model/diagnostics.js";
import type { RestModel } from "../../model/rest.js";
import type { TargetContext } from "../target.js";

/** `clientTypes` is the text that `wireTypes` gave, where the user asked for `--client`. */
export function emitPulumiRest(
  _model: RestModel,
  _context: TargetContext,
  _clientTypes?: string,
): OutputFiles {
  throw new SpecsmithError({ code: "unsupported", message: "REST packages are not printed yet." });
}
