export const INDENT = "    ";

export interface MemberView {
  readonly doc: string;
  /** With its `?`, where it is optional. */
  readonly key: string;
  readonly type: string;
}

/** An index signature must admit every declared member, so it is `any` whatever the schema says. */
export const OPEN_MEMBER: MemberView = { doc: "", key: "[key: string]", type: "any" };
