import { generate } from "specsmith";

await generate({ inputs: process.argv.slice(2), out: "out" });
