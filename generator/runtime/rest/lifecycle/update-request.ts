// Builds and sends the request for one update or action.
import type { Call, Source, Update } from "../../../model/rest-api.js";
import { resend, withChanges, type Change, type Revision } from "./changes.js";
import { inputsAmong } from "./observe.js";
import { send, type CallValues, type ResourceContext } from "../http/call-context.js";
import { fieldsIn } from "../http/requests.js";
import { isRejection, isUncertain, messageOf, responseOf, type ApiResponse } from "../http/responses.js";
import type { SchemaNode } from "../values/schema-node.js";
import { member, pickFields, type Fields } from "../values/value.js";
import { clearedValue } from "../values/wire.js";

export interface UpdateRequest extends Revision {
  /** Top-level inputs under the `ignoreChanges` option, whose present values must survive. */
  readonly ignored: readonly string[];
}

/** One update or action, with the changes that it carries. */
export interface Step {
  readonly update: Update;
  readonly due: readonly Change[];
  readonly mergePatch?: boolean;
}

/** A partial update carries what changed, what the API insists on, and an action's further arguments. */
function callFor({ update: { call, fields, sends }, due }: Step, inputs: Fields): Call {
  if (sends !== "changes") return call;
  const wanted = (name: string): boolean =>
    due.some((change) => change.name === name) ||
    (!fields.includes(name) && member(inputs, name) !== undefined);
  const body = call.body?.filter(
    ({ from, required }) => required || fieldsIn(from).length === 0 || fieldsIn(from).some(wanted),
  );
  return { ...call, body };
}

function valuesFor({ update, due, mergePatch }: Step, request: UpdateRequest, node: SchemaNode): CallValues {
  const { state, inputs, oldInputs, ignored } = request;
  if (update.when === "had") return state;
  const standIns = new Map<string, Source>();
  for (const { name } of due.filter(({ after }) => after === undefined)) {
    const value = clearedValue(node.child(name));
    const clear = node.child(name).field?.clear ?? (value === undefined ? undefined : { value });
    if (clear) standIns.set(name, clear);
  }
  const current = {
    ...pickFields(state.fields, (name) => node.child(name).field?.input === "none"),
    ...inputsAmong(state.fields, node),
  };
  const wanted = pickFields(inputs, (name) => !ignored.includes(name) || member(current, name) === undefined);
  const fields = withChanges({ ...current, ...wanted }, due);
  return { fields, address: state.address, standIns, before: oldInputs, mergePatch };
}

/**
 * The step with the program's other inputs, where an error names one: some servers require more than they
 * declare.
 */
function widened(
  step: Step,
  error: unknown,
  { inputs, ignored }: UpdateRequest,
  node: SchemaNode,
): Step | undefined {
  const { update, due } = step;
  if (update.sends !== "changes" || update.call.method !== "PATCH" || !isRejection(error)) return undefined;
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, "");
  const unsent = update.fields.filter(
    (name) =>
      member(inputs, name) !== undefined &&
      !ignored.includes(name) &&
      !due.some((change) => change.name === name),
  );
  const said = letters(responseOf(error)?.text ?? "");
  if (!unsent.some((name) => said.includes(letters(node.child(name).field?.wireName ?? name))))
    return undefined;
  return { ...step, due: [...due, ...unsent.map((name) => resend(name, member(inputs, name)))] };
}

export async function sendUpdate(
  operation: ResourceContext,
  step: Step,
  request: UpdateRequest,
): Promise<ApiResponse> {
  const { resource, node } = operation;
  const names = step.due.map(({ name }) => name);
  // A second try at a rename would find nothing under the old name.
  const renames = resource.id.some(({ field }) => field !== undefined && names.includes(field));
  const attempt = (each: Step): Promise<ApiResponse> =>
    send(
      operation,
      callFor(each, request.inputs),
      valuesFor(each, request, node),
      renames ? { repeatable: false } : {},
    );
  try {
    return await attempt(step).catch((error: unknown) => {
      const wider = widened(step, error, request, node);
      if (!wider) throw error;
      return attempt(wider);
    });
  } catch (error) {
    if (!isUncertain(error)) throw error;
    const advice = renames
      ? "If the object has its new name, remove it from the state and import it under that name."
      : "The next update reads the object first and finishes the work.";
    throw new Error(`${messageOf(error)}\nIt is not known whether ${names.join(", ")} changed. ${advice}`, {
      cause: error,
    });
  }
}
