// Runs tscircuit's router: node route.mjs FOLDER_WITH_ITS_NODE_MODULES PROBLEM.json ANSWER.json
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, problem, answer] = process.argv.slice(2);
const library = join(folder, "node_modules/@tscircuit/capacity-autorouter/dist/index.js");
const { AutoroutingPipelineSolver } = await import(pathToFileURL(library).href);

const solver = new AutoroutingPipelineSolver(JSON.parse(readFileSync(problem, "utf8")));
while (!solver.solved && !solver.failed) solver.step();
if (solver.failed) throw new Error(solver.error);
writeFileSync(answer, JSON.stringify(solver.getOutputSimpleRouteJson().traces));
