// Calls a tilewalk server. Usage: node dist/example.js [ADDRESS]

import { readFileSync } from "node:fs";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import type { ProtoGrpcType } from "./gen/solver.js";
import type { SolverServiceClient } from "./gen/tilewalk/v1/SolverService.js";

const letters = "lnto epro stie nesi";

const withinTenSeconds = (): grpc.CallOptions => ({ deadline: Date.now() + 10_000 });

/** Keeps the type of a stream's messages, which Node's own iterator gives as `any`. */
const messages = <T>(stream: grpc.ClientReadableStream<T>): AsyncIterable<T> => stream;

const isServiceError = (error: unknown): error is grpc.ServiceError =>
  error instanceof Error && "code" in error && "details" in error;

async function solve(solver: SolverServiceClient): Promise<void> {
  const call = solver.solve({ letters, order: "WORD_ORDER_HIGHEST_SCORE", limit: 3 }, withinTenSeconds());
  for await (const { words, summary } of messages(call)) {
    for (const { word, score } of words) console.log(`${word}: ${score} points`);
    if (summary) console.log(`${summary.wordCount} words, ${summary.score} points`);
  }
}

async function findPaths(solver: SolverServiceClient): Promise<void> {
  const word = "tries";
  for await (const { paths } of messages(solver.findPaths({ letters, word }, withinTenSeconds()))) {
    for (const { cells } of paths) console.log(`${word}: cells ${cells.join(" ")}`);
  }
}

async function checkBoggleable(solver: SolverServiceClient): Promise<void> {
  const call = solver.checkBoggleable({ words: ["quartz", "fork"] }, withinTenSeconds());
  for await (const { results } of messages(call)) {
    for (const { word, verdict, reason } of results) {
      console.log(`${word}: ${verdict === "VERDICT_YES" ? "the dice can spell it" : reason}`);
    }
  }
}

async function misnameABoard(solver: SolverServiceClient): Promise<void> {
  try {
    // A stream's error is thrown by reading it, not by the call.
    await solver.solve({ board: { name: "clasic" }, letters }, withinTenSeconds()).toArray();
  } catch (error) {
    if (!isServiceError(error) || error.code !== grpc.status.NOT_FOUND) throw error;
    console.log(`not found: ${error.details}`);
  }
}

// The options match those that package.json generates the types with.
const definition = loadSync("tilewalk/v1/solver.proto", {
  includeDirs: ["../../proto"],
  longs: String,
  enums: String,
  defaults: true,
  oneofs: true,
});
const { tilewalk } = grpc.loadPackageDefinition(definition) as unknown as ProtoGrpcType;
const address = process.argv[2] ?? "127.0.0.1:50051";
const solver = new tilewalk.v1.SolverService(address, grpc.credentials.createInsecure(), {
  "grpc.service_config": readFileSync("../service-config.json", "utf8"),
});
try {
  await solve(solver);
  await findPaths(solver);
  await checkBoggleable(solver);
  await misnameABoard(solver);
} finally {
  solver.close();
}
