/* The "Run the code" box. Python runs in a worker, so that an endless loop can be stopped by ending the worker. */
(() => {
  const byId = (id) => document.getElementById(id);
  const [box, code, output, status] = ["runner", "code", "output", "runner-status"].map(byId);
  if (!box || location.protocol === "file:") return;
  const workerAddress = new URL("python-worker.js", document.currentScript.src);
  const SLOW_SECONDS = 8;
  const ADVICE = {
    SyntaxError: "Python cannot read this line. Look for a missing bracket, colon or quotation mark, or = where you need ==.",
    IndentationError: "The spaces at the start of this line are wrong. Line it up with the lines around it.",
    TabError: "This line starts with a tab. Use spaces instead.",
    NameError: "Python does not know a name here. Check its spelling and its capital letters.",
    TypeError: "This line mixes different kinds of thing. Text from the file needs int(...) or float(...) before you do sums with it.",
    ValueError: "A value here is not the kind that Python expected. Check what is inside the brackets.",
    KeyError: "There is no column or item with that name. Check the spelling inside the square brackets.",
    IndexError: "The list is not that long. The first item is number 0.",
    ZeroDivisionError: "This line divides by zero. Check the number that you divide by.",
    FileNotFoundError: "There is no file with that name. Put the name back as it was.",
    ModuleNotFoundError: "That module is not here. This task needs only the ones that the program started with.",
    StatisticsError: "There are too few different numbers in the list for that.",
    EOFError: "input() does not work here. Put the value in the program instead.",
    TooMuchOutput: "Your program printed too much, so it was stopped. Look for a loop that never ends.",
  };
  let starter, worker, slow;

  /* A locked-down browser may refuse storage. The box still works, and says that nothing is saved. */
  function stored(action) {
    try {
      return action(localStorage, `census-classroom:${box.dataset.key}`);
    } catch {
      byId("runner-help").textContent = "This browser will not save your work, so copy it before you leave.";
      return null;
    }
  }

  function edited() {
    code.rows = code.value.split("\n").length + 1;
    byId("line-numbers").textContent = code.value.split("\n").map((_, index) => index + 1).join("\n");
    stored((storage, key) => storage.setItem(key, code.value));
  }

  function setRunning(running, message) {
    const focused = document.activeElement;
    clearTimeout(slow);
    byId("run").disabled = byId("check").disabled = running;
    byId("stop").disabled = !running;
    if (focused.disabled) byId(running ? "stop" : "run").focus();
    status.textContent = message;
  }

  function verdict(printed) {
    const lines = (text) => text.split("\n").map((line) => line.trim().replace(/\s+/g, " ")).filter(Boolean);
    const [got, wanted] = [lines(printed), lines(document.querySelector(".expected-output").textContent)];
    const wrong = wanted.findIndex((line, index) => line !== got[index]);
    if (wrong < 0 && got.length === wanted.length) return "That is right. Well done!";
    const clue = got[wrong] ? `“${got[wrong]}” is not what we expect` : `we expect ${wanted.length} lines of output`;
    return `Not yet: ${clue}. Check each line marked Task, and undo any other changes.`;
  }

  function stop(message) {
    worker?.terminate();
    worker = null;
    setRunning(false, message);
  }

  function run(checking) {
    output.textContent = "";
    setRunning(true, worker ? "Running…" : "Starting Python. The first time can take a minute…");
    worker ??= new Worker(workerAddress);
    const failed = () => stop("Python could not start here. Try again, or download starter.py from the top of this page.");
    worker.onerror = failed;
    worker.onmessage = ({ data }) => {
      if (data.kind === "failed") failed();
      else if (data.kind === "printed") output.append(data.text);
      else if (data.kind === "started") {
        status.textContent = "Running…";
        slow = setTimeout(() => (status.textContent = "Still running. If a loop never ends, press Stop."), SLOW_SECONDS * 1000);
      } else if (data.error) {
        const { type, line, message } = data.error;
        output.append(`${type}: ${message}`);
        setRunning(false, `${line ? `Line ${line}: ` : ""}${ADVICE[type] ?? "Something went wrong here. Compare it with your sheet."}`);
      } else setRunning(false, checking ? verdict(output.textContent) : "Finished.");
    };
    const files = box.dataset.files.trim().split(" ").map((name) => [name, new URL(`${box.dataset.folder}/${name}`, location).href]);
    worker.postMessage({ source: code.value, files });
  }

  let tabLeaves = false;
  code.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !event.shiftKey && !tabLeaves) {
      event.preventDefault();
      code.setRangeText("    ", code.selectionStart, code.selectionStart, "end");
      edited();
    }
    tabLeaves = event.key === "Escape";
  });
  code.addEventListener("input", edited);
  byId("run").addEventListener("click", () => run(false));
  byId("check").addEventListener("click", () => run(true));
  byId("stop").addEventListener("click", () => stop("Stopped."));
  byId("reset").addEventListener("click", () => {
    if (code.value !== starter && !confirm("Throw away your changes and start again?")) return;
    if (!byId("stop").disabled) stop("");
    code.value = starter;
    output.textContent = "";
    status.textContent = "Back to the start.";
    edited();
  });

  fetch(`${box.dataset.folder}/starter.py`).then(async (reply) => {
    if (!reply.ok) return;
    starter = await reply.text();
    code.value = stored((storage, key) => storage.getItem(key)) ?? starter;
    edited();
    box.hidden = false;
    byId("runner-fallback").hidden = true;
  });
})();
