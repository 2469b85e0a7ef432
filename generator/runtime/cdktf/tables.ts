import type { IInterpolatingParent } from "cdktf";
import type { Layer, Placement, Primitive } from "../../model/terraform.js";

export type Values = Record<string, unknown>;

export interface Member {
  readonly name: string;
  readonly wire: string;
  /** Absent where only the provider sets the value. */
  readonly input?: "required" | "optional";
  readonly writeOnly?: boolean;
  /** A member has either a struct, which is a function so that structs can contain themselves, or a type. */
  readonly struct?: () => StructClass;
  readonly type?: Primitive;
  readonly layers?: readonly Layer[];
  /** The framework's class, such as StringMap, that the getter returns. */
  readonly wrapper?: string;
  /** Given only where the usual name is taken. */
  readonly putName?: string;
  readonly resetName?: string;
  readonly inputName?: string;
}

export interface StructTable extends Pick<Placement, "syntax">, Partial<Omit<Placement, "syntax">> {
  readonly name: string;
  readonly members: readonly Member[];
}

/** A class for a struct, or for a collection of them. It refers to the value, and holds what was put in it. */
export type HolderClass = new (
  parent: IInterpolatingParent,
  attribute: string,
  ...position: (string | number | boolean)[]
) => { internalValue?: unknown };

export interface StructClass extends HolderClass {
  readonly table: StructTable;
  /** The classes of the collections around it, innermost first. */
  readonly collections: readonly HolderClass[];
}

/** For stack traces and the debugger, which would otherwise show no name. */
export function named<Class extends object>(name: string, anonymous: Class): Class {
  return Object.defineProperty(anonymous, "name", { value: name });
}
