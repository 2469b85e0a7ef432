// Preloaded into each measured Node process, to report its peak resident memory in kilobytes.
process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));
