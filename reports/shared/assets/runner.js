/* The "Run the code" box: it joins the editor, the saved work and Python to the page's buttons. */
/* global dom, handIn */
(async () => {
  if (location.protocol === "file:") return;
  const { add, byId } = dom;
  const [box, output, status, nameBox, savedBox] = ["runner", "output", "runner-status", "pupil-name", "saved"].map(byId);
  const lesson = JSON.parse(byId("runner-lesson").textContent);
  const { starter } = lesson.task;
  const SLOW = 8000;
  const drafts = savedWork(lesson.key, () => {
    Object.assign(byId("saving"), { className: "note", textContent: "This browser will not save your work, so download it before you leave." });
  });
  let running = false;
  let lastRun = null; // the program whose output is showing

  function say(summary, { advice = [], outcome = "", line = null } = {}) {
    status.replaceChildren();
    for (const text of [summary, ...advice].filter(Boolean)) add(status, "p", {}, text);
    status.className = outcome;
    editor.mark(line);
  }

  function save() {
    if (editor.get() !== starter || drafts.hasDraft()) drafts.save(nameBox.value.trim(), editor.get());
  }

  function edited() {
    save();
    // A verdict is about the program as it was. Advice stays, to be read while mending it.
    if (status.className === "right") say("");
    editor.mark(null);
    output.classList.toggle("stale", editor.get() !== lastRun);
  }

  function setRunning(now) {
    const focused = document.activeElement;
    running = byId("run").disabled = byId("check").disabled = now;
    byId("stop").disabled = !now;
    if (focused.disabled) byId(now ? "stop" : "run").focus();
  }

  async function run(check) {
    const source = editor.get();
    let slow, hasStarted;
    [output.textContent, output.className, lastRun] = ["", "", null];
    setRunning(true);
    say("Starting Python…");
    try {
      const feedback = await python.run({ source, check, task: lesson.task }, box.dataset.zip, {
        loading: (bytes) => (output.textContent = `Fetching Python, which happens once: ${Math.floor(bytes / 1e6)} MB so far.`),
        started() {
          [hasStarted, output.textContent] = [true, ""];
          say("Running…");
          slow = setTimeout(() => say("Still running. If a loop never ends, press Stop."), SLOW);
        },
        printed: (text) => output.append(text),
      });
      if (!feedback) return;
      lastRun = source;
      output.scrollTop = output.scrollHeight;
      if (editor.get() === source) say(feedback.summary, feedback);
      else say("You changed the program while it ran. Run it again.");
    } catch {
      const elsewhere = "Try again. If it still fails, tell your teacher: the network may be blocking it.";
      say(hasStarted ? "Python broke down while running this program." : `Python could not start. ${elsewhere}`, { outcome: "error" });
    } finally {
      clearTimeout(slow);
      if (!hasStarted) output.textContent = "";
      setRunning(false);
    }
  }

  /* The work in the box joins the saved work, and other work takes its place. */
  function replaceWork({ name, code }, message) {
    python.stop();
    drafts.setAside();
    nameBox.value = name;
    editor.set(code);
    [output.textContent, lastRun] = ["", null];
    say(message);
    listSavedWork();
  }

  function described({ name, time }) {
    return `${name || "No name"}, ${new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}`;
  }

  function listSavedWork() {
    const others = drafts.others();
    savedBox.hidden = !others.length;
    savedBox.querySelector("summary").textContent = `There is saved work on this computer (${others.length})`;
    savedBox.querySelector("ul").replaceChildren();
    others.forEach(addSavedItem);
  }

  function addSavedItem(draft) {
    const open = () => {
      replaceWork(draft, `Opened a copy of the work saved as: ${described(draft)}.`);
      savedBox.open = false;
      editor.focus();
    };
    const remove = () => {
      if (!confirm(`Delete this work for good?\n${described(draft)}`)) return;
      drafts.remove(draft.key);
      listSavedWork();
      (savedBox.hidden ? editor : savedBox.querySelector("summary")).focus();
    };
    const item = add(savedBox.querySelector("ul"), "li");
    add(item, "span", {}, described(draft));
    for (const [words, action] of [["Open", open], ["Delete", remove]]) {
      add(item, "button", { type: "button", class: "quiet", "aria-label": `${words}: ${described(draft)}` }, words).addEventListener("click", action);
    }
  }

  const resumed = drafts.resume();
  [byId("code").value, nameBox.value] = [resumed?.code ?? starter, resumed?.name ?? ""];
  const show = () => ([box.hidden, byId("runner-fallback").hidden] = [false, true]);
  const editor = await codeEditor(byId("code"), show, edited);
  listSavedWork();
  savedBox.open = !resumed;
  if (resumed) say(`This is saved work: ${described(resumed)}. If it is not yours, press Start again.`);

  const actions = {
    run: () => run(false),
    check: () => run(true),
    stop() {
      python.stop();
      say("Stopped.");
    },
    undo: () => editor.undo(),
    reset() {
      const kept = editor.get() === starter ? "" : " What was in the box is in the saved work, above it.";
      replaceWork({ name: "", code: starter }, `Back to the start.${kept}`);
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("undo").hidden = !editor.undo;
  byId("code-label").addEventListener("click", editor.focus);
  nameBox.addEventListener("input", save);
  addEventListener("storage", listSavedWork);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !running) run(false);
  });
  handIn(lesson, () => ({ name: nameBox.value.trim(), code: editor.get(), output: editor.get() === lastRun ? output.textContent : null }));
})();
