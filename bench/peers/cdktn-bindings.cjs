const { readFileSync } = require("node:fs");
const { generateProviderBindingsFromSchema } = require("@cdktn/provider-generator");

generateProviderBindingsFromSchema("imports", JSON.parse(readFileSync(process.argv[2], "utf8")));
