// A stack that gains the kubectl provider must let go of its old resources, which Terraform would destroy.
import { TerraformStack, type TerraformResource } from "cdktf";
import { notesOf } from "./stack-notes.js";

/** Neither framework knows `removed` blocks, and their HCL renderers pass over what they do not know. */
function addRemovedBlocks(stack: TerraformStack): void {
  const addresses = (): string[] => notesOf(stack).formerAddresses.map((each) => each());
  const [toJson, toHcl] = [stack.toTerraform.bind(stack), stack.toHclTerraform.bind(stack)];
  stack.toTerraform = () => {
    const config = toJson();
    const added = addresses().map((from) => ({ from, lifecycle: { destroy: false } }));
    return { ...config, removed: [config.removed ?? [], added].flat() };
  };
  stack.toHclTerraform = () => {
    const config = toHcl();
    const added = addresses().map(
      (from) => `\nremoved {\n  from = ${from}\n  lifecycle {\n    destroy = false\n  }\n}\n`,
    );
    return { ...config, hcl: config.hcl + added.join("") };
  };
}

/** `formerType` is what the resource would be on the Kubernetes provider. Where the state has none, nothing happens. */
export function takeOver(resource: TerraformResource, formerType: string): void {
  const { formerAddresses } = notesOf(resource);
  if (formerAddresses.length === 0) addRemovedBlocks(TerraformStack.of(resource));
  formerAddresses.push(() => `${formerType}.${resource.friendlyUniqueId}`);
}
