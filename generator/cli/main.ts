#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { registerConvert } from "./convert.js";
import { registerDiff } from "./diff.js";
import { registerGenerate } from "./generate.js";
import { registerInit } from "./init.js";
import { addExamples } from "./input-options.js";
import { registerInspect } from "./inspect.js";
import { EXIT, guardOutput, reportFailure } from "./terminal.js";

const program = new Command("specsmith")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help for the options and examples.")
  .exitOverride();
addExamples(program, ["specsmith generate crds/", "specsmith generate --help"]);
registerGenerate(program);
registerInit(program);
registerDiff(program);
registerConvert(program);
registerInspect(program);

guardOutput();

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.failed;
  else reportFailure(error);
});
