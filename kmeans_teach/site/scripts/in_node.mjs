// Runs a Python script in Pyodide, under Node, in the current folder: node in_node.mjs SCRIPT.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", ".");
pyodide.FS.chdir("/work");
try {
  pyodide.runPython(readFileSync(process.argv[2], "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
