// What each step of a history does. One that no longer applies does nothing, so shrinking can drop any other.
import { initialValues, valuesAfter } from "../api/bodies";
import { ADDRESSES } from "../api/network";

const kindNamed = (world, name) => world.kinds.find((kind) => kind.name === name);
const fieldNamed = (kind, name) => kind?.fields.find((field) => field.name === name);

function edit(world, label, changes) {
  world.program = world.program.map((each) => (each.label === label ? { ...each, ...changes(each) } : each));
}

function add(world, { label, kind: kindName, parent, inputs, ...options }) {
  const kind = kindNamed(world, kindName);
  if (!kind || world.resource(label) || (kind.nested && !world.resource(parent))) return;
  const known = Object.fromEntries(Object.entries(inputs).filter(([name]) => fieldNamed(kind, name)));
  const { importId, deleteBeforeReplace } = options;
  world.program = [...world.program, { label, kind, parent, inputs: known, importId, deleteBeforeReplace }];
}

/** What the user does to the program and its settings. */
const EDITS = {
  add,

  set(world, { label, field, value }) {
    edit(
      world,
      label,
      ({ kind, inputs }) => fieldNamed(kind, field) && { inputs: { ...inputs, [field]: value } },
    );
  },

  unset(world, { label, field }) {
    edit(world, label, ({ inputs: { [field]: _removed, ...inputs } }) => ({ inputs }));
  },

  remove(world, { label }) {
    world.program = world.program.filter((each) => each.label !== label && each.parent !== label);
  },

  relabel(world, { label, to, aliased }) {
    if (world.resource(to) || !world.resource(label)) return;
    edit(world, label, () => ({ label: to, alias: aliased ? label : undefined }));
    world.program = world.program.map((each) => (each.parent === label ? { ...each, parent: to } : each));
  },

  /** Adds the import option to a resource that is already managed. */
  importAgain(world, { label }) {
    const object = world.objectOf(label);
    if (object?.alive) edit(world, label, () => ({ importId: object.address }));
  },

  /** Declares an object as it is, whoever has it. */
  import(world, { label, kind: kindName, name, fields }) {
    const kind = kindNamed(world, kindName);
    const object = world.store.objects.find(
      (each) => each.kind === kind && each.alive && each.values.name === name,
    );
    if (!object) return;
    const parent =
      object.parent && world.program.find((each) => world.objectOf(each.label) === object.parent);
    const isDeclared = (field) => !field.hidden && (field.required || fields.includes(field.name));
    const entries = kind.fields.filter(isDeclared).map((field) => [field.name, object.values[field.wire]]);
    const inputs = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    add(world, { label, kind: kindName, parent: parent?.label, inputs, importId: object.address });
  },

  dropImports(world) {
    world.program = world.program.map((each) => ({ ...each, importId: undefined }));
  },

  url(world, { to, vouched, twins }) {
    const [url, other] = [ADDRESSES[to], to === "first" ? ADDRESSES.firstElsewhere : ADDRESSES.first];
    if (url === world.config.url) return;
    const isSameServer = to !== "second";
    world.config = { url, ...(vouched && isSameServer && { movedFrom: other }) };
    world.hasUnexplainedMove ||= !world.config.movedFrom;
    if (twins && !isSameServer) elsewhere(world, () => makeTwins(world));
  },
};

function foreignValues({ mix: { has } }, { fields }, given) {
  const body = { note: "made elsewhere", size: 7, ...given };
  return valuesAfter(initialValues(fields), body, { fields, has, creating: true });
}

/** Gives the second server an unrelated object at each address of the first. */
function makeTwins(world) {
  const { store } = world.second;
  // A secret id is random, so no other server has it.
  const originals = world.first.store.objects.filter(({ alive, kind }) => alive && kind.key !== "api_key");
  for (const { kind, parent, address, values } of originals) {
    const key = kind.singleton ? {} : { [kind.key]: values[kind.key] };
    const twin = {
      ...foreignValues(world, kind, { name: `twin of ${values.name}`, note: "a twin" }),
      ...key,
    };
    if (kind.singleton) store.write(store.find(kind), twin);
    else if (!store.at(kind, address))
      store.create(kind, parent && store.at(parent.kind, parent.address), twin);
  }
}

/** What other people do to the server. */
const MEDDLING = {
  drift(world, { label, field: name }) {
    const object = world.objectOf(label);
    const field = fieldNamed(object?.kind, name);
    if (!field || !object.alive) return;
    // Until an answer has shown the object, nothing tells what is added by hand from what the server adds.
    const wasShown = !world.claimOf(label).neverRead || (object.kind.key === "id" && !world.mix.has("tasks"));
    if (!wasShown && typeof field.foreign === "object") return;
    const reordered =
      name === "rankings" && object.values.rankings.length > 1 && object.values.rankings.toReversed();
    object.store.write(object, { ...object.values, [field.wire]: reordered || field.store(field.foreign) });
  },

  deleteElsewhere(world, { label }) {
    const object = world.objectOf(label);
    if (object?.alive && !object.kind.singleton) object.store.delete(object);
  },

  createElsewhere(world, { kind: kindName, parent: parentLabel, name }) {
    const [kind, parent] = [kindNamed(world, kindName), world.objectOf(parentLabel)];
    if (!kind || kind.singleton || (kind.nested && !parent?.alive)) return;
    const { store } = parent ?? world;
    if (store.all(kind, parent).some(({ values }) => values.name === name)) return;
    store.create(kind, parent, foreignValues(world, kind, { name }));
  },

  /** The same in every field, so that only a creation time, a uuid or a new id tells it from the old one. */
  recreateElsewhere(world, { label }) {
    const object = world.objectOf(label);
    if (!object?.alive || object.kind.singleton) return;
    const { id: _id, api_key: _key, ...values } = object.values;
    object.store.delete(object);
    object.store.create(object.kind, object.parent, values);
  },
};

/** Reads show the deed before the next run, as no client could know that they are behind a stranger's write. */
function elsewhere(world, deed) {
  world.settle();
  deed();
  world.settle();
}

export async function takeStep(world, step) {
  world.log.push({ step });
  if (step.do in EDITS) EDITS[step.do](world, step);
  else if (step.do in MEDDLING) elsewhere(world, () => MEDDLING[step.do](world, step));
  else await world.run(step);
}
