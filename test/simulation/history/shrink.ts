import { withoutConflicts } from "../api/quirks";
import { replay } from "./play";

const without = (fields, key) => Object.fromEntries(Object.entries(fields).filter(([name]) => name !== key));
const OPTIONS = ["fault", "elsewhere", "refresh", "deleteBeforeReplace"];

function* simplerSteps(step) {
  for (const option of OPTIONS) if (option in step) yield without(step, option);
  for (const name of Object.keys(step.inputs ?? {})) {
    if (name !== "name") yield { ...step, inputs: without(step.inputs, name) };
  }
  if (step.fields?.length > 0) yield { ...step, fields: [] };
  if (step.fault?.times > 1) yield { ...step, fault: { ...step.fault, times: 1 } };
}

function* simplerHistories({ seed, quirks, steps }) {
  for (const size of [8, 4, 2, 1]) {
    for (let start = steps.length - size; start >= 0; start--) {
      yield { seed, quirks, steps: steps.toSpliced(start, size) };
    }
  }
  for (const quirk of quirks)
    yield { seed, steps, quirks: withoutConflicts(quirks.filter((each) => each !== quirk)) };
  for (const [index, step] of steps.entries()) {
    for (const simpler of simplerSteps(step)) yield { seed, quirks, steps: steps.with(index, simpler) };
  }
}

/** Takes steps, quirks, inputs and faults away for as long as the same rule is still broken. */
export async function shrink(failure, newEngine) {
  let smallest = failure;
  for (let index = 0, candidates = [...simplerHistories(failure)]; index < candidates.length;) {
    const result = await replay(candidates[index], newEngine);
    if (result.violation?.rule !== failure.violation.rule) index++;
    else [smallest, candidates] = [result, [...simplerHistories(result)]];
  }
  return smallest === failure ? failure : shrink(smallest, newEngine);
}
