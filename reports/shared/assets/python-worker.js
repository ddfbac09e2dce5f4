/* Runs one pupil's program at a time, each with fresh variables and a fresh copy of the data. */
importScripts("pyodide/pyodide.js");

const HARNESS = `
import io, json, sys, traceback

class TooMuchOutput(BaseException):
    pass

class Screen(io.TextIOBase):
    def __init__(self, show):
        self.show, self.room = show, 20_000

    def write(self, text):
        self.room -= max(len(text), 1)
        if self.room < 0:
            raise TooMuchOutput("more than 20,000 characters")
        self.show(text)
        return len(text)

def run(source, show):
    sys.stdin, sys.stdout = io.StringIO(), Screen(show)
    try:
        exec(compile(source, "program", "exec"), {"__name__": "__main__"})
    except SystemExit:
        pass
    except BaseException as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "program"]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        return json.dumps({"type": type(error).__name__, "line": line, "message": str(error)[:500]})
    return "null"

run
`;

let python, harness;
const contents = new Map();

async function prepare(files) {
  python ??= await loadPyodide({ indexURL: new URL("pyodide/", location).href });
  harness ??= python.runPython(HARNESS);
  for (const [name, address] of files) {
    if (!contents.has(name)) {
      const reply = await fetch(address);
      if (!reply.ok) throw new Error(`${name} could not be fetched`);
      contents.set(name, await reply.text());
    }
    python.FS.writeFile(name, contents.get(name));
  }
}

onmessage = async ({ data: { source, files } }) => {
  try {
    await prepare(files);
    postMessage({ kind: "started" });
    const error = JSON.parse(harness(source, (text) => postMessage({ kind: "printed", text })));
    postMessage({ kind: "finished", error });
  } catch {
    postMessage({ kind: "failed" });
  }
};
