// What the builder needs Node for. It reads a line of JSON for each task, and answers with a line.
// Its working folder is the one in which the packages are installed.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

const require = createRequire(join(process.cwd(), "package.json"));
let python;
let renderer;

async function startPython() {
  const pyodide = await require("pyodide").loadPyodide({ stdout: console.error });
  pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
  return pyodide;
}

async function startRenderer() {
  const resvg = require("@resvg/resvg-wasm");
  await resvg.initWasm(readFileSync(require.resolve("@resvg/resvg-wasm/index_bg.wasm")));
  return resvg;
}

const TASKS = {
  async python(name, ...given) {
    python ??= await startPython();
    return JSON.parse(python.globals.get(name)(...given));
  },
  async draw(svg, size) {
    renderer ??= await startRenderer();
    const picture = new renderer.Resvg(svg, { fitTo: { mode: "width", value: size } }).render();
    return Buffer.from(picture.asPng()).toString("base64");
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [task, ...given] = JSON.parse(line);
  const outcome = await TASKS[task](...given).then(
    (answer) => ({ answer }),
    (error) => ({ failure: String(error) }),
  );
  console.log(JSON.stringify(outcome));
}
