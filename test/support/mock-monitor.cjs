// Runs a Pulumi program under mocks, and prints what it registered as JSON: node mock-monitor.cjs PROGRAM
const { createRequire } = require("node:module");
const { resolve } = require("node:path");
const { pathToFileURL } = require("node:url");

const program = resolve(process.argv[2]);
const load = createRequire(program);
const pulumi = load("@pulumi/pulumi");
const { MockMonitor } = load("@pulumi/pulumi/runtime/mocks");
const report = { resources: [], calls: [], warnings: [] };

function record(method, describe) {
  const original = MockMonitor.prototype[method];
  MockMonitor.prototype[method] = function (request, callback) {
    if (request.getType() !== "pulumi:pulumi:Stack") {
      const { type, name, version, additionalsecretoutputsList: secrets } = request.toObject();
      report.resources.push({ type, name, version, secrets, ...describe(request) });
    }
    return original.call(this, request, callback);
  };
}
record("registerResource", (request) => ({
  inputs: request.getObject().toJavaScript(),
  aliases: [
    ...request.getAliasurnsList(),
    ...request.getAliasesList().map((alias) => alias.getUrn() || alias.getSpec().getType()),
  ]
    .map((alias) => alias.split("::")[2] ?? alias)
    .toSorted(),
}));
record("readResource", (request) => ({
  id: request.getId(),
  inputs: request.getProperties().toJavaScript(),
}));
console.warn = (message) => report.warnings.push(String(message));

pulumi.runtime
  .setMocks({
    newResource: ({ id, name, inputs }) => ({ id: id || `${name}-id`, state: inputs }),
    call: ({ token, inputs }) => (report.calls.push({ token, inputs }), inputs),
  })
  .then(() => (program.endsWith(".mjs") ? import(pathToFileURL(program)) : load(program)));
process.once("beforeExit", () => process.stdout.write(`\n${JSON.stringify(report)}`));
