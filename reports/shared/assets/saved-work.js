/* Pupils' programs, kept in the browser. Each tab writes a draft of its own, so nobody's work is written over. */
globalThis.savedWork = (lessonKey, onRefused) => {
  const prefix = `census-classroom:${lessonKey}:`;
  const TAB_KEY = `${prefix}draft`;
  // This tab's draft: its key in localStorage, and what this tab last wrote there.
  let own = null;

  /* A locked-down or full browser may refuse. The page still works, and says that nothing is saved. */
  function guarded(action, otherwise) {
    try {
      return action();
    } catch {
      onRefused();
      return otherwise;
    }
  }

  function write(text) {
    // A duplicated tab starts with the same key. Whichever tab finds the other's text there moves to a new one.
    const isOurs = own && localStorage.getItem(own.key) === own.text;
    own = { key: isOurs ? own.key : `${prefix}${Date.now()}-${Math.random().toString(36).slice(2)}`, text };
    localStorage.setItem(own.key, text);
    sessionStorage.setItem(TAB_KEY, own.key);
  }

  addEventListener("storage", ({ key }) => own && key === own.key && guarded(() => write(own.text)));

  return {
    hasDraft: () => own !== null,
    save: (name, code) => guarded(() => write(JSON.stringify({ name, code, time: Date.now() }))),

    /* What this tab was working on before it was reloaded, if anything. */
    resume: () =>
      guarded(() => {
        const key = sessionStorage.getItem(TAB_KEY);
        const text = key && localStorage.getItem(key);
        own = text ? { key, text } : null;
        return own && JSON.parse(text);
      }, null),

    /* Leaves this tab's draft among the others. The next save starts a new one. */
    setAside() {
      own = null;
      guarded(() => sessionStorage.removeItem(TAB_KEY));
    },

    others: () =>
      guarded(() => {
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix) && key !== own?.key);
        return keys.map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) })).sort((a, b) => b.time - a.time);
      }, []),

    remove: (key) => guarded(() => localStorage.removeItem(key)),
  };
};
