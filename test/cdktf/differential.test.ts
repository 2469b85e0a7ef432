// Runs one seeded random program against our bindings and against the published ones.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import camelCase from "camelcase";
import { beforeAll, expect, test } from "vitest";
import { copyPublished } from "../support/downloads";
import { generatePackage, newStack, resolved, SNAPSHOT } from "./packages";

const seed = Number(process.env.SEED ?? 20270102);
const rounds = Number(process.env.RUNS ?? 2);
const [schema] = Object.values(JSON.parse(readFileSync(SNAPSHOT, "utf8")).provider_schemas);
const kebab = (name) => name.replaceAll("_", "-");
const subjects = [
  ...Object.entries(schema.resource_schemas).map(([type, { block }]) => [
    kebab(type.replace("kubernetes_", "")),
    block,
  ]),
  ...Object.entries(schema.data_source_schemas).map(([type, { block }]) => [kebab(`data_${type}`), block]),
  ["provider", schema.provider.block],
].map(([folder, block], index) => ({ folder, block, index }));

let sdk;
let loadPublished;
beforeAll(async () => {
  sdk = await generatePackage([SNAPSHOT]);
  const published = await copyPublished("@cdktf/provider-kubernetes@12.0.0", join(sdk.folder, "published"));
  loadPublished = (path) => createRequire(join(sdk.folder, "program.js"))(join(published, path));
});

/** The framework's HCL renderer fails on dynamic blocks. It must then fail alike for both packages. */
function attempt(synthesise) {
  try {
    return synthesise();
  } catch (error) {
    if (!error.message.includes("TerraformDynamicBlock")) throw error;
    return "refused";
  }
}

class RandomProgram {
  constructor(start, framework) {
    this.state = start;
    this.framework = framework;
    this.stack = newStack(framework);
    this.variable = new framework.TerraformVariable(this.stack, "input", {});
    this.seen = [];
  }

  below(limit) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return (this.state >>> 8) % limit;
  }

  pick(...choices) {
    return choices[this.below(choices.length)];
  }

  some(make) {
    return Array.from({ length: this.below(3) }, make);
  }

  value(type) {
    const { variable, framework } = this;
    if (type === "string") return this.pick("", "plain", 'a "b"', "two\nlines", `at-${variable.stringValue}`);
    if (type === "number") return this.pick(0, 7, 1.5, variable.numberValue);
    if (type === "bool") return this.pick(true, false, variable.booleanValue);
    if (type === "dynamic") return { kind: "Thing", spec: { list: [1, { deep: this.value("string") }] } };
    const [kind, inner] = type;
    if (kind === "object") {
      return Object.fromEntries(
        Object.entries(inner).map(([name, each]) => [camelCase(name), this.value(each)]),
      );
    }
    if (this.below(6) === 0)
      return kind === "map" ? framework.Token.asStringMap(variable.value) : variable.listValue;
    if (kind !== "map") return this.some(() => this.value(inner));
    return Object.fromEntries(this.some(() => [this.pick("app", "camelKey", "a.io/b"), this.value(inner)]));
  }

  /** The members of a block that a program can set, each with a maker of values and its own block, if any. */
  members(block, depth) {
    const attributes = Object.entries(block.attributes ?? {})
      .filter(([, { required, optional }]) => required || optional)
      .map(([name, { type, required }]) => ({ name, required, make: () => this.value(type) }));
    const blocks = Object.entries(block.block_types ?? {}).map(([name, nested]) => ({
      name,
      required: nested.min_items > 0,
      block: nested.block,
      make: () => this.nested(nested, depth + 1),
    }));
    return [...attributes, ...blocks].map((member) => ({ ...member, name: camelCase(member.name) }));
  }

  nested({ block, nesting_mode, max_items }, depth) {
    if (nesting_mode === "single" || max_items === 1) return this.config(block, depth);
    if (this.below(8) > 0) return this.some(() => this.config(block, depth));
    // The framework can make a dynamic block only of a resource's own.
    if (depth > 1) return this.variable.value;
    const iterator = this.framework.TerraformIterator.fromList(this.variable.listValue);
    return this.pick(iterator.dynamic({ name: iterator.value }), this.variable.value);
  }

  config(block, depth = 0) {
    const chosen = this.members(block, depth).filter(
      ({ required }) => required || this.below(2 + (depth >> 1)) === 0,
    );
    return Object.fromEntries(chosen.map(({ name, make }) => [name, make()]));
  }

  /** Calls a random accessor, then goes on below it. Both packages must offer the same ones. */
  poke(target, block, depth = 0) {
    const offered = Object.getOwnPropertyNames(Object.getPrototypeOf(target));
    this.seen.push(offered.toSorted());
    const names = Object.keys({ ...block.attributes, ...block.block_types }).map((name) => camelCase(name));
    if (names.length === 0) return;
    const name = this.pick(...names);
    const title = name[0].toUpperCase() + name.slice(1);
    const member = this.members(block, depth).find((each) => each.name === name);
    const action = this.below(4);
    if (member && action === 0) target[`reset${title}`]?.();
    if (member && action === 1) {
      if (offered.includes(`put${title}`)) target[`put${title}`](member.make());
      else target[name] = member.make();
    }
    const child = target[name];
    const element = typeof child?.get === "function" ? child.get(this.below(3)) : child;
    this.seen.push(child, element, child?.lookup?.("key"), target[`${name}Input`]);
    if (member?.block && element?.interpolationForAttribute) this.poke(element, member.block, depth + 1);
  }

  run(load, { folder, block }) {
    const { stack, framework } = this;
    const module = load(`lib/${folder}`);
    const Class = Object.values(module).find((each) => each.tfResourceType);
    const provider = new (load("lib/provider").KubernetesProvider)(stack, "other", { alias: "other" });
    const meta = this.pick(
      {},
      { provider },
      { count: 2 },
      { lifecycle: { preventDestroy: true }, dependsOn: [this.variable] },
    );
    const subject = new Class(stack, "subject", { ...this.config(block), ...meta });
    for (let calls = 0; calls < 25; calls++) this.poke(subject, block);
    Class.generateConfigForImport(stack, "imported", "some/id", provider);

    return {
      json: stack.toTerraform(),
      hcl: attempt(() => stack.toHclTerraform().hcl),
      hclAttributes: attempt(() => resolved(framework, stack, subject.synthesizeHclAttributes())),
      accessors: this.seen.map((value) => resolved(framework, stack, value)),
    };
  }
}

test.for(subjects)("$folder synthesises what the published one does", (subject) => {
  for (let round = 0; round < rounds; round++) {
    const outcome = (load) =>
      new RandomProgram(seed + subject.index * 1000 + round, sdk.framework).run(load, subject);
    expect(outcome(sdk.load)).toEqual(outcome(loadPublished));
  }
});

test("every folder is covered", () => {
  const folders = readdirSync(join(sdk.out, "lib")).filter((name) => !name.includes("."));
  expect(subjects.map(({ folder }) => folder).toSorted()).toEqual(folders);
});
