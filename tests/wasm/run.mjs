// Runs a test program that was built for wasm32-unknown-unknown.
//
// That target cannot print. A failed assertion traps, and the stack that Node prints names its test.
import { readFileSync } from "node:fs";
import process from "node:process";

Error.stackTraceLimit = 50;
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
