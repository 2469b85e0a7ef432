import { join } from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../generator/index";
import { digestOf } from "../support/package-checks";
import { scratch, shared, withoutShared } from "../support/paths";

// Their output repeats other people's text, so only counts and a digest are kept.
test.skipIf(withoutShared).for([
  [
    "Kubernetes 1.31, 1.35 and 1.36",
    ["1.31", "1.35", "1.36"].map((version) => `specs/kubernetes/swagger-${version}.json`),
  ],
  ["Prometheus and Gateway API", ["crds/prometheus-operator", "crds/gateway-api"]],
])("%s (needs ../shared)", async ([, inputs]) => {
  const { counts, out } = await generate({
    inputs: inputs.map((path) => shared(path)),
    out: join(scratch(), "sdk"),
  });
  expect({ ...counts, digest: digestOf(out) }).toMatchSnapshot();
});
