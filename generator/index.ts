export { SpecsmithError } from "./model/diagnostics.js";
