const { readFileSync } = require("node:fs");
const { loadAll } = require("js-yaml");

for (const file of process.argv.slice(2)) loadAll(readFileSync(file, "utf8"));
