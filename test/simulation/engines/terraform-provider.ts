// One provider process, as Terraform calls it. Each call is an operation that the referee watches.
import { isDeepStrictEqual } from "node:util";
import { Diagnostics } from "../../../generator/model/diagnostics";
import { snakeName } from "../../../generator/model/words";
import { decodeCty, encodeCty } from "../../../generator/runtime/rest/terraform/cty";
import { Plugin } from "../../../generator/runtime/rest/terraform/plugin";
import { catalogueOf } from "../../../generator/targets/terraform/catalogue";
import { terraformApi } from "../../../generator/targets/terraform/index";
import { providerSchema } from "../../../generator/targets/terraform/schema";
import { modelOf } from "../api/mix";
import {
  asAttribute,
  configOf,
  conformed,
  incompatible,
  invalidInPlan,
  shownText,
  unknownsIn,
} from "./terraform-rules";

const generated = new WeakMap();

function generatedFor(mix) {
  if (!generated.has(mix)) {
    const model = modelOf(mix.document, mix.overrides, { forTerraform: true });
    const catalogue = catalogueOf(model, "acme", new Diagnostics());
    generated.set(
      mix,
      JSON.parse(
        JSON.stringify({ api: terraformApi(model, catalogue), schema: providerSchema(catalogue, model) }),
      ),
    );
  }
  return generated.get(mix);
}

const typeOf = ({ kind }) => `acme_${snakeName(kind.name)}`;
const snakeKeys = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [snakeName(name), value]));

function breach(rule, paths) {
  if (paths.length > 0) throw new TypeError(`Provider produced ${rule}, at ${paths.join(", ")}`);
}

export class TerraformProvider {
  #plugin;
  #run;
  #generated;

  /** `configure` must follow. */
  constructor(mix, run) {
    [this.#generated, this.#run] = [generatedFor(mix), run];
    this.#plugin = new Plugin(this.#generated.api, run.host);
  }

  async configure() {
    await this.#plugin.configure(snakeKeys(this.#run.config), {});
    return this;
  }

  /** `parentId` may be unknown. */
  configFor({ kind, inputs }, parentId) {
    const schema = this.#schemaOf({ kind });
    const { field } = this.#generated.api.resources.find(({ name }) => name === kind.name).id[0] ?? {};
    return conformed(
      schema,
      configOf(schema, { ...snakeKeys(inputs), ...(kind.nested && { [field]: parentId }) }),
    );
  }

  refresh(record) {
    return this.#call({ verb: "refresh", record }, async (ask) => {
      const stored = await ask(this.#plugin.upgrade(typeOf(record), JSON.stringify(record.value)));
      breach("another state in an upgrade", incompatible(record.value, stored.value));
      const read = await ask(this.#plugin.read(typeOf(record), stored.value));
      return { ...read, gone: read.value === null };
    });
  }

  lookUp(record, resource) {
    return this.#call({ verb: "lookUp", record, resource }, async (ask) => {
      const found = await ask(this.#plugin.import(typeOf(record), resource.importId));
      return found.ok ? ask(this.#plugin.read(typeOf(record), found.value, found.handover)) : found;
    });
  }

  /** An import only puts the object in the state. The plan that follows compares it with the config. */
  adopt(record, resource) {
    return this.#call({ verb: "import", record, resource: { ...resource, inputs: {} } }, () => ({
      ok: true,
    }));
  }

  /** `verb` is "plan" just for the first plan of a resource that is in the state. `earlier` is what that has planned. */
  plan(operation, { prior, config, handover, earlier }) {
    const type = typeOf(operation.record);
    return this.#call({ ...operation, config }, async (ask) => {
      const checked = config === null ? { ok: true } : await ask(this.#plugin.validate(type, config));
      const answer = checked.ok ? await ask(this.#plugin.plan(type, { prior, config, handover })) : checked;
      // Terraform shows and keeps nothing of a plan that fails.
      if (!answer.ok) return { ...answer, plainText: "" };
      const { value: planned, replaces = [] } = answer;
      breach("an invalid plan", invalidInPlan(this.#schemaOf(operation.record), { prior, config, planned }));
      const forced = replaces.some((name) => !isDeepStrictEqual(planned[name], prior[name]));
      const action =
        prior === null
          ? "create"
          : forced
            ? "replace"
            : isDeepStrictEqual(planned, prior)
              ? "none"
              : "update";
      if (earlier)
        breach(
          "an inconsistent final plan",
          action === "replace" ? ["its action"] : incompatible(earlier, planned),
        );
      return { ...answer, action, same: action === "none", letsGo: action === "replace", forgets: true };
    });
  }

  apply(operation, { prior, planned, handover, config }) {
    return this.#call({ ...operation, config }, async (ask) => {
      const answer = await ask(this.#plugin.apply(typeOf(operation.record), { prior, planned, handover }));
      breach("an unknown value after apply", unknownsIn(answer.value));
      if (answer.ok) breach("an inconsistent result", incompatible(planned, answer.value));
      return { ...answer, kept: answer.value !== null };
    });
  }

  listThings() {
    const { api, schema } = this.#generated;
    const index = api.functions.findIndex(({ call }) => call.path === "/things");
    const type = api.dataSourceTypes[index];
    const block = asAttribute(schema.data_source_schemas[type].block);
    return this.#call({ verb: "list" }, async (ask) => {
      const answer = await ask(this.#plugin.readData(type, configOf(block, {})), block);
      return { ...answer, items: answer.value?.[api.functions[index].into ?? "items"] };
    });
  }

  #schemaOf(record) {
    return asAttribute(this.#generated.schema.resource_schemas[typeOf(record)].block);
  }

  /** Terraform does not say which values a config marks, so a provider knows of passwords alone. */
  #call({ config, ...operation }, work) {
    const { record } = operation;
    const toldSecrets = () => `${config?.password} ${record?.value?.password}`;
    const ask = async (call, schema = this.#schemaOf(record)) => {
      const { diagnostics, value, ...rest } = await call;
      const texts = (wanted) =>
        diagnostics.flatMap(({ severity, text }) => (severity === wanted ? text : []));
      for (const text of texts("warning")) this.#run.host.warn(record?.label ?? "", text);
      const [errors, held] = [texts("error"), conformed(schema, decodeCty(encodeCty(value)))];
      const bug = errors.find((text) => /Cannot read prop|is not (a function|iterable|defined)/.test(text));
      if (bug) throw new TypeError(bug);
      return {
        ...rest,
        ok: errors.length === 0,
        message: errors.join("\n"),
        value: held,
        plainText: shownText(schema, held),
      };
    };
    return this.#run.watch({ ...operation, toldSecrets }, async () => {
      try {
        return { plainText: "", ...(await work(ask)) };
      } catch (bug) {
        return { ok: false, message: bug.message, bug, plainText: "", value: record?.value ?? null };
      }
    });
  }
}
