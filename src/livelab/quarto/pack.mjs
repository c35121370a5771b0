// node pack.mjs PYODIDE ARCHIVE KEEP METHOD: compile a zip archive's .py files, and compress it, in place.
// Only Pyodide's own Python can write bytecode that it will load.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, path, keep, method] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(pyodide));
// Without column numbers, which only decorate tracebacks, the bytecode is much smaller.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
const pack = python.runPython(`
import importlib.util, io, marshal, zipfile
from compression import zstd

def pack(archive, keep, method):
    files = {}
    with zipfile.ZipFile(io.BytesIO(archive.to_bytes())) as source:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2 * (keep == "code"))
                # The flag 1 marks bytecode that is never checked against its source.
                bytecode = importlib.util.MAGIC_NUMBER + bytes([1, *[0] * 11]) + marshal.dumps(code)
                files[importlib.util.cache_from_source(name) if keep == "source" else name + "c"] = bytecode
            if keep == "source" or not name.endswith(".py"):
                files[name] = content
    if method == "zstd":
        return zstd.compress(marshal.dumps(files), 17)
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as target:
        for name, content in files.items():
            target.writestr(zipfile.ZipInfo(name), content)
    return result.getvalue()

pack
`);
writeFileSync(path, pack(new Uint8Array(readFileSync(path)), keep, method).toJs());
