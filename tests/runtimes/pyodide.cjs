// Runs a module of this project on Pyodide: node pyodide.cjs PYODIDE_FOLDER MODULE [FILE ...]
const path = require("node:path");
const fs = require("node:fs");
const [folder, module_, ...files] = process.argv.slice(2);

require(path.resolve(folder))
  .loadPyodide()
  .then((pyodide) => {
    pyodide.FS.mkdir("/project");
    pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root: process.cwd() }, "/project");
    files.forEach((file, k) => pyodide.FS.writeFile(`/tmp/${k}`, fs.readFileSync(file)));
    pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/project")
sys.argv[1:] = [f"/tmp/{k}" for k in range(${files.length})]
runpy.run_module("${module_}", run_name="__main__")`);
  })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
