import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withoutEngines } from "../support/downloads";
import { scratch } from "../support/paths";
import { specsmith } from "../support/run";
import { typecheck } from "../support/typecheck";
import { generatePackage, newStack } from "./packages";
import { initialised, mirrored, providerMirror } from "./tofu";

/** Between them: blocks, nested attributes, object types and computed lists. */
const PROGRAMS = {
  "tls=4.3.0": (sdk, stack) => {
    new sdk.provider.TlsProvider(stack, "tls");
    const key = new sdk.privateKey.PrivateKey(stack, "key", { algorithm: "ED25519" });
    const certificate = new sdk.selfSignedCert.SelfSignedCert(stack, "certificate", {
      privateKeyPem: key.privateKeyPem,
      allowedUses: ["server_auth"],
      validityPeriodHours: 1,
      subject: [{ commonName: "example.com" }],
    });
    const read = new sdk.dataTlsCertificate.DataTlsCertificate(stack, "read", {
      content: certificate.certPem,
    });
    return read.certificates.get(0).issuer;
  },
  "helm=3.1.2": (sdk, stack) => {
    new sdk.provider.HelmProvider(stack, "helm", { kubernetes: { configPath: "none" } });
    return new sdk.release.Release(stack, "release", {
      name: "app",
      chart: "./chart",
      set: [{ name: "a.b", value: 'say "hi"' }],
      setList: [{ name: "hosts", value: ["a", "b"] }],
      postrender: { binaryPath: "cat", args: [] },
    }).metadata.revision;
  },
  "oci=8.3.0": (sdk, stack) => {
    new sdk.provider.OciProvider(stack, "oci", { region: "eu-frankfurt-1" });
    const network = new sdk.coreVcn.CoreVcn(stack, "network", {
      compartmentId: "c",
      cidrBlocks: ["10.0.0.0/16"],
    });
    new sdk.coreSecurityList.CoreSecurityList(stack, "rules", {
      compartmentId: "c",
      vcnId: network.id,
      ingressSecurityRules: [{ protocol: "6", source: "0.0.0.0/0", tcpOptions: { min: 443, max: 443 } }],
    });
    const all = new sdk.dataOciCoreVcns.DataOciCoreVcns(stack, "all", {
      compartmentId: "c",
      filter: [{ name: "id", values: [network.id] }],
    });
    return all.virtualNetworks.get(0).freeformTags.lookup("team");
  },
};

describe.skipIf(withoutEngines("micromamba"))("--provider, with providers from conda-forge", () => {
  test.for(Object.keys(PROGRAMS))(
    "%s generates, type-checks, and passes tofu validate in JSON and in HCL",
    async (provider) => {
      const env = await providerMirror(provider);
      const [name, version] = provider.split("=");
      const sdk = await generatePackage(["--provider", `${mirrored(name)}@${version}`], { env });
      expect(await typecheck(sdk.folder, { files: ["sdk/index.d.ts"] })).toEqual([]);
      for (const syntax of ["json", "hcl"]) {
        const stack = newStack(sdk.framework);
        new sdk.framework.TerraformOutput(stack, "value", {
          value: PROGRAMS[provider](sdk.load(), stack),
          sensitive: true,
        });
        const { status, text } = await (await initialised(sdk.framework, stack, syntax, env))("validate");
        expect(status, text).toBe(0);
      }
    },
  );

  test("the schema of an exact version is cached, and with no version the mirror's is stated", async () => {
    const SPECSMITH_CACHE = join(scratch(), "cache");
    const env = { ...(await providerMirror("tls=4.3.0")), SPECSMITH_CACHE };
    expect((await generatePackage(["--provider", "tls"], { env })).read("README.md")).toContain(
      "`hashicorp/tls` 4.3.0",
    );
    const args = ["--provider", "hashicorp/tls@4.3.0"];
    const first = await generatePackage(args, { env });
    const second = await generatePackage(args, { env: { SPECSMITH_CACHE, TERRAFORM_BINARY_NAME: "absent" } });
    expect(second.read("lib/provider/index.js")).toBe(first.read("lib/provider/index.js"));
  });

  test("a version that the mirror lacks is reported in the engine's words", async () => {
    const env = await providerMirror("tls=4.3.0");
    const { status, stderr } = await specsmith(["generate", "--provider", "hashicorp/tls@0.0.1"], {
      cwd: scratch(),
      env,
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/unavailable[^]*0\.0\.1/)]);
  });
});

test("offline with no mirror, --provider runs nothing", async () => {
  const env = { TF_CLI_CONFIG_FILE: "", TERRAFORM_BINARY_NAME: "absent" };
  const { stderr } = await specsmith(["generate", "--provider", "example/acme@1.0.0"], {
    cwd: scratch(),
    env,
  });
  expect(stderr).toContain("SPECSMITH_OFFLINE is set");
});
