import * as framework from "cdktf";
import { upperFirst } from "../../model/identifiers.js";
import type { HolderClass, Member, Values } from "./tables.js";

const { Fn, Token } = framework;

/** A resource, the provider or a struct. It keeps the member `x` in `_x`. */
type Owner = framework.IInterpolatingParent & Values;

/** How one class keeps its members. */
export interface Storage {
  readonly read: (owner: object, member: Member) => unknown;
  readonly write: (owner: object, member: Member, value: unknown) => void;
  readonly get: (owner: Owner, member: Member) => unknown;
  readonly hasPut: (member: Member) => boolean;
}

const node = ({ name }: Member): string => `_${name}`;

/** Nothing can refer to a provider's configuration, so its getters give the values back. */
export const plainStorage: Storage = {
  read: (owner, member) => (owner as Values)[node(member)],
  write: (owner, member, value) => void ((owner as Values)[node(member)] = value),
  get: (owner, member) => owner[node(member)],
  hasPut: () => false,
};

function newHolder(owner: Owner, { wire, struct, wrapper = "", layers }: Member): object {
  const element = struct?.();
  const Holder = element?.collections.at(-1) ?? element ?? (Reflect.get(framework, wrapper) as HolderClass);
  return new Holder(owner, wire, (element?.table.layers ?? layers)?.[0] === "set");
}

/** Each holder records a stack trace, so it is made only when it is first needed. */
function holderOf(owner: object, member: Member): InstanceType<HolderClass> {
  return ((owner as Owner)[node(member)] ??= newHolder(owner as Owner, member)) as InstanceType<HolderClass>;
}

const ENCODINGS = new Map<string, (reference: framework.IResolvable) => unknown>([
  ["string", (reference) => Token.asString(reference)],
  ["number", (reference) => Token.asNumber(reference)],
  ["list string", (reference) => Token.asList(reference)],
  ["list number", (reference) => Token.asNumberList(reference)],
  ["set string", (reference) => Fn.tolist(Token.asList(reference))],
  ["set number", (reference) => Token.asNumberList(Fn.tolist(Token.asNumberList(reference)))],
  ["map string", (reference) => Token.asStringMap(reference)],
  ["map number", (reference) => Token.asNumberMap(reference)],
  ["map boolean", (reference) => Token.asBooleanMap(reference)],
  ["map any", (reference) => Token.asAnyMap(reference)],
]);

/** Disguises a reference as a value of its type, where the framework has a way to. */
export function encodeToken(
  reference: framework.IResolvable,
  { layers = [], type }: Partial<Member>,
): unknown {
  const encode = ENCODINGS.get([...layers, type].join(" "));
  if (encode) return encode(reference);
  return layers[0] === "set" ? Token.asAny(Fn.tolist(reference as never)) : reference;
}

/** Getters give references to what Terraform will know, never the values that were set. */
export const referenceStorage: Storage = {
  read(owner, member) {
    const stored = plainStorage.read(owner, member);
    return member.struct ? (stored as InstanceType<HolderClass> | undefined)?.internalValue : stored;
  },
  write(owner, member, value) {
    if (!member.struct) plainStorage.write(owner, member, value);
    else if (value !== undefined || plainStorage.read(owner, member))
      holderOf(owner, member).internalValue = value;
  },
  get: (owner, member) =>
    member.struct || member.wrapper
      ? holderOf(owner, member)
      : encodeToken(owner.interpolationForAttribute(member.wire), member),
  hasPut: (member) => member.struct !== undefined,
};

/** Gives a class the getter of each member and, for inputs, its setter or put, reset and Input accessors. */
export function defineMembers(prototype: object, members: readonly Member[], storage: Storage): void {
  const define = (name: string, descriptor: PropertyDescriptor): void =>
    void Object.defineProperty(prototype, name, { configurable: true, ...descriptor });

  for (const member of members) {
    const { name, input } = member;
    function get(this: Owner): unknown {
      return storage.get(this, member);
    }
    function set(this: Owner, value: unknown): void {
      storage.write(this, member, value);
    }
    function reset(this: Owner): void {
      storage.write(this, member, undefined);
    }
    function read(this: Owner): unknown {
      return storage.read(this, member);
    }

    define(name, { get, set: input && !storage.hasPut(member) ? set : undefined });
    if (!input) continue;
    if (storage.hasPut(member))
      define(member.putName ?? `put${upperFirst(name)}`, { value: set, writable: true });
    if (input === "optional")
      define(member.resetName ?? `reset${upperFirst(name)}`, { value: reset, writable: true });
    define(member.inputName ?? `${name}Input`, { get: read });
  }
}
