// cdk8s's importer for the built-in kinds has a fixed download address, so it is handed the local file.
const { readFileSync } = require("node:fs");

const { definitions } = JSON.parse(readFileSync(process.argv[2], "utf8"));
require("./node_modules/cdk8s-cli/lib/util").download = async () => JSON.stringify({ definitions });
const { ImportKubernetesApi } = require("./node_modules/cdk8s-cli/lib/import/k8s");
new ImportKubernetesApi({ apiVersion: "1.36.0" }).import({ outdir: "imports", targetLanguage: "typescript" });
