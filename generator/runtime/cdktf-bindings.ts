// The behaviour of provider bindings. Generated modules hold only tables, from which this builds their exports.
export { providerClass, resourceClass } from "./cdktf/classes.js";
export { functionsClass } from "./cdktf/functions.js";
export { hclMapper, jsonMapper } from "./cdktf/mappers.js";
export { structClass } from "./cdktf/structs.js";
