/* Searches the lessons, the experiments and the glossary. Every word typed must start a word of the entry. */
/* global dom, siteIndex */
(() => {
  const { add, address, byId } = dom;
  const box = byId("query");
  const WEIGHTS = { title: 20, about: 5, text: 1 };
  const AROUND = 70; // characters of an extract, before the word
  const wordsOf = (text) => text.normalize("NFKD").toLowerCase().replace(/['’]|\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const entries = siteIndex.map((entry) => ({
    ...entry,
    words: Object.fromEntries(Object.keys(WEIGHTS).map((field) => [field, wordsOf(entry[field])])),
  }));

  /* "trees" also finds "tree". A short word must be whole, or "AI" would find "aim". */
  function matcher(typed) {
    const stem = typed.length > 3 ? typed.replace(/s$/, "") : typed;
    return (word) => (stem.length < 3 ? word === stem : word.startsWith(stem));
  }

  function score(entry, matchers) {
    const points = matchers.map((matches) =>
      Object.entries(WEIGHTS).reduce((sum, [field, weight]) => sum + weight * Math.log2(1 + entry.words[field].filter(matches).length), 0),
    );
    const isWholeTitle = entry.words.title.every((word) => matchers.some((matches) => matches(word)));
    return points.includes(0) ? 0 : points.reduce((sum, each) => sum + each) * (isWholeTitle ? 3 : 1);
  }

  function addExtract(item, { about, text }, matchers) {
    const isWanted = (piece) => wordsOf(piece).some((word) => matchers.some((matches) => matches(word)));
    const at = isWanted(about) ? undefined : [...text.matchAll(/\S+/g)].find(([piece]) => isWanted(piece))?.index;
    const extract = at === undefined ? about : `…${text.slice(text.lastIndexOf(" ", at - AROUND) + 1, at + 2 * AROUND).replace(/ \S*$/, "")}…`;
    const paragraph = add(item, "p");
    for (const piece of extract.split(/( )/)) {
      if (isWanted(piece)) add(paragraph, "mark", {}, piece);
      else paragraph.append(piece);
    }
  }

  function search(typed) {
    const matchers = wordsOf(typed).map(matcher);
    const scored = matchers.length ? entries.map((entry) => [score(entry, matchers), entry]) : [];
    const found = scored.filter(([points]) => points).sort((a, b) => b[0] - a[0]);
    const count = found.length ? `${found.length} result${found.length === 1 ? "" : "s"}` : "Nothing";
    byId("message").textContent = matchers.length ? `${count} for “${typed}”.` : "Type a word, such as “bias” or “Pythagoras”.";
    byId("as-a-place").hidden = found.length > 0 || !matchers.length;
    byId("as-a-place").querySelector("a").search = new URLSearchParams({ place: typed });
    byId("results").replaceChildren();
    for (const [, entry] of found) {
      const item = add(byId("results"), "li");
      add(item, "span", { class: "eyebrow" }, entry.kind);
      add(item, "a", { href: address(entry.path) }, entry.title);
      addExtract(item, entry, matchers);
    }
  }

  box.form.hidden = false;
  box.form.addEventListener("submit", (event) => {
    event.preventDefault();
    history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
    box.select();
    search(box.value);
  });
  search(new URLSearchParams(location.search).get("q") ?? "");
})();
