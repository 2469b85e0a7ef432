// The good reasons that a run can have to fail. Without one it must succeed, so that a provider cannot keep
// the rules by refusing everything.
import { REJECTED_SIZE } from "../api/fields";
import { mismatches } from "./comparison";

/** Whether a refresh, a destroy or a list may fail. */
export function isStateInDoubt(world) {
  if (world.mix.has("noOverrides")) return true;
  return world.referee.claims.all().some(({ object, address, stale, record }) => {
    if (!object || object.store !== world.store) return true;
    const occupant = world.store.at(record.kind, address);
    if (occupant && occupant !== object) return true;
    // After a rename whose answer was lost, only an identity shows whose object has the new name.
    if (object.address !== address && object.parent === undefined && !record.kind.identified) return true;
    // At an address that the user has not vouched for, an object that is gone or changed proves nothing.
    return world.hasUnexplainedMove && (!object.alive || !record.kind.identified || stale);
  });
}

/** Whether an update or a preview may fail. */
export function isProgramInDoubt(world) {
  const claims = world.referee.claims.all();
  const isUnsettled = ({ stale, movedIn, object, record }) =>
    stale || movedIn || !object.alive || record.tainted;
  return (
    isStateInDoubt(world) ||
    claims.some(isUnsettled) ||
    world.program.some((resource) => cannotBeHad(world, resource) || isContested(world, resource))
  );
}

function cannotBeHad(world, resource) {
  const { kind, inputs, importId } = resource;
  if (inputs.size === REJECTED_SIZE) return true;
  const imported = importId && world.store.at(kind, importId);
  if (importId && !(imported && mismatches(kind, inputs, imported.values).length === 0)) return true;
  // Only a write shows what a server rounds a value to.
  if (imported && "quota" in inputs && inputs.quota !== imported.values.quota) return true;
  if (imported && imported.parent !== world.objectOf(resource.parent)) return true;
  if (importId && isReplaced(world, world.resource(resource.parent))) return true;
  // The engine replaces nothing that has the import option.
  if (importId && world.claimOf(resource.label) && isReplaced(world, resource)) return true;

  const held = (kind.singleton ? world.store.find(kind) : world.objectOf(resource.label))?.values;
  if (!held) return false;
  const isKept = ({ name }) => inputs.records?.some((record) => record.name === name);
  const { asked = {}, tried = {} } = world.claimOf(resource.label) ?? {};
  const isEverSet = (name) => [inputs, asked, tried].some((each) => name in each);
  const ignored = isEverSet("ipAddress") && inputs.ipAddress !== held.ip_address;
  // A dot can matter, so a change that only drops it, and changes no read, looks like one that was ignored.
  const dropsDot = `${inputs.host}.` === held.host && asked.host !== inputs.host;
  return ignored || dropsDot || (isEverSet("records") && !held.records.every(isKept));
}

function isReplaced(world, resource) {
  const claim = resource && world.claimOf(resource.label);
  if (!claim) return !!resource;
  const { kind, inputs } = resource;
  const { values } = claim.object;
  if (world.mix.has("noUpdate")) {
    const edited = JSON.stringify(claim.asked) !== JSON.stringify(inputs);
    return edited || mismatches(kind, inputs, values).length > 0;
  }
  const isRenamed = kind.key === "name" && inputs.name !== values.name;
  const isRemoved = !("region" in inputs) && "region" in { ...claim.asked, ...claim.tried };
  return isRenamed || isRemoved || ("region" in inputs && inputs.region !== values.region);
}

/** Its name, or its object, belongs to something else. */
function isContested(world, resource) {
  const { kind, label, parent, inputs, importId } = resource;
  const objectFor = (each) =>
    each.importId ? world.store.at(each.kind, each.importId) : world.objectOf(each.label);
  const own = objectFor(resource);
  const siblings = world.program.filter((each) => each.kind === kind && each.label !== label);
  if (siblings.some((each) => kind.singleton || (own && objectFor(each) === own))) return true;
  const isShared =
    own && world.referee.claims.on(own).some(({ record }) => record.label !== label || record.doomed);
  if (isShared && world.engine.refusesSharedDelete) return true;
  if (importId) return false;
  const namesakes = world.store
    .all(kind, parent && objectFor(world.resource(parent)))
    .filter(({ values }) => values.name === inputs.name);
  const overlaps = () => isReplaced(world, resource) && !(resource.deleteBeforeReplace && kind.deletable);
  // A create that does not promise a 201 may be an upsert.
  const isStranger = (each) => each !== own || (world.engine.hidesPredecessor && overlaps());
  if (!kind.uniqueNames) return world.mix.has("tasks") && namesakes.some(isStranger);
  if (siblings.some((each) => each.parent === parent && each.inputs.name === inputs.name)) return true;
  return namesakes.some((each) => each !== own || overlaps());
}
