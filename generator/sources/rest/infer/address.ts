import type { JsonPath } from "../../../model/rest-api.js";
import type { Api } from "../document/api.js";
import { declaresHeader, declaresStatus } from "../document/content.js";
import { nounBefore, sharedParameters } from "../document/route.js";
import { bare, singular } from "../words.js";
import { createdFields, overlap, type Bodies } from "./bodies.js";
import { locateId } from "./id-field.js";
import type { Lifecycle } from "./lifecycles.js";
import { parentName, pathField } from "./path-parameters.js";

/** One value of an object's address, and where a create gets it. */
export interface AddressPart {
  /** The parameter of the object's path that it fills. */
  readonly parameter?: string;
  /** The parameter of the create's path that gives it. */
  readonly given?: string;
  /** Otherwise, its place in the object. */
  readonly at?: JsonPath;
  /** Its place in an item of the list that stands in for a read. */
  readonly inList?: JsonPath;
  /** The document calls the parameter a secret. */
  readonly secret?: boolean;
}

/** Whether a part is the field that the API itself calls the id. */
export function isOwnId({ at }: AddressPart = {}): boolean {
  return /^id$/i.test(at?.join() ?? "");
}

/** The parts of an object's address, or the reason why they cannot be told. `idFields` are known to hold them, and `inTask` is whether the finished task has the id. */
export function addressOf(
  api: Api,
  lifecycle: Lifecycle,
  bodies: Bodies,
  idFields: readonly string[],
  inTask: boolean,
): AddressPart[] | string {
  const { payloads, settingFor } = api;
  const { create, item } = lifecycle;
  const holder =
    [lifecycle.read, lifecycle.delete, lifecycle.update].find((each) => each?.route.key === item.key) ??
    create;
  const shared = sharedParameters(item, create.route);
  const created = createdFields(payloads, bodies);
  // Where a create answers with the object, documents often leave out fields that a read shows.
  const isTheObject =
    !bodies.taskOnly &&
    (created.length === 0 || overlap(payloads, bodies.created?.type, bodies.read.type) >= 0.5);
  const unlisted = isTheObject ? payloads.fields(bodies.read.type) : [];
  const returned = [
    ...created,
    ...unlisted.filter(({ wireName }) => !payloads.field(bodies.created?.type, wireName)),
  ];
  const sent = payloads.fields(bodies.createRequest?.type);
  const declared = idFields.map((dotted) => dotted.split("."));

  const pathWords = item.segments.flatMap(({ words }) => singular(words));

  const parts: AddressPart[] = [];
  for (const [position, parameter] of item.parameters.entries()) {
    if (settingFor.has(parameter)) continue;
    const field = pathField(api, holder, holder.route.parameters[position] ?? parameter);
    const isLast = position === item.parameters.length - 1;
    const sameName = (name: string): boolean =>
      bare(parentName(create, name)) === bare(parentName({ ...holder, route: item }, parameter));
    const given =
      position < shared
        ? create.route.parameters[position]
        : isLast
          ? undefined
          : create.route.parameters.find(sameName);
    const search = {
      parameter: field,
      noun: nounBefore(item, position),
      pathWords,
      sent,
      known: [...created, ...payloads.fields(bodies.read.type)],
      returned: bodies.created ? returned : [],
    };
    const listed = (isLast || given === undefined) && lifecycle.list ? payloads.fields(bodies.read.type) : [];
    const inList =
      listed.length > 0 ? locateId(payloads, { ...search, sent: [], returned: listed }) : undefined;
    if (given !== undefined) {
      parts.push({ parameter, given, inList });
      continue;
    }
    const fromHeader =
      isLast &&
      !bodies.taskOnly &&
      (declaresHeader(create, "location") ||
        (declaresStatus(create, 201) && bodies.created && created.length === 0));
    const fromTask = isLast && inTask && (bodies.taskOnly || created.length === 0);
    const at =
      declared.shift() ??
      locateId(payloads, search) ??
      (fromTask ? locateId(payloads, { ...search, returned: search.known }) : undefined) ??
      (fromHeader || fromTask ? ["id"] : undefined);
    if (!at)
      return `No field is known to hold the {${parameter}} of ${item.text}. Name it with \`id\` in the overrides.`;
    if (parts.some((part) => part.at?.join() === at.join())) {
      return `One field would fill two parameters of ${item.text}. Name them with \`id\` in the overrides.`;
    }
    parts.push({
      parameter,
      at,
      secret: field.secret,
      inList: listed.some(({ wireName }) => wireName === at[0]) ? at : inList,
    });
  }
  const further = declared.filter(([key]) => !parts.some(({ given }) => given === key));
  return [...parts, ...further.map((at) => ({ at }))];
}
