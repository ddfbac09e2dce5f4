/* From what a person typed to the areas that it may mean. census/gazetteer/search.py has the same rules, and explains them. */
/* global dom, placeNames */
globalThis.nameSearch = (() => {
  const without = (pattern, text) => text.replace(new RegExp(placeNames.patterns[pattern], "g"), "");
  const said = (words, values) => words.replace(/\{(\w+)\}/g, (_, name) => values[name]);

  function spelling(text) {
    const letters = text.normalize("NFKD").toLowerCase().replaceAll("&", " and ").replace(/['‘’`.]|[\u0300-\u036f]/g, "");
    const words = (letters.match(/[a-z0-9]+/g) ?? []).map((word) => (word === "saint" ? "st" : word));
    return without("article", words.join(" "));
  }

  const key = (text) => spelling(text).replaceAll(" ", "");

  function forms(typed) {
    const plain = without("council", spelling(typed));
    return [spelling(typed), plain, without("title", plain)];
  }

  /* The number of letters to add, drop, change or swap. */
  function slips(first, second) {
    const rows = [Array.from({ length: second.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= first.length; i += 1) {
      rows.push([i]);
      for (let j = 1; j <= second.length; j += 1) {
        const changed = rows[i - 1][j - 1] + (first[i - 1] === second[j - 1] ? 0 : 1);
        const isSwap = i > 1 && j > 1 && first[i - 1] === second[j - 2] && first[i - 2] === second[j - 1];
        rows[i][j] = Math.min(changed, rows[i - 1][j] + 1, rows[i][j - 1] + 1, isSwap ? rows[i - 2][j - 2] + 1 : Infinity);
      }
    }
    return rows[first.length][second.length];
  }

  function firstOfEach(items, identity) {
    const kept = new Map();
    for (const item of items) if (!kept.has(identity(item))) kept.set(identity(item), item);
    return [...kept.values()];
  }

  function onceEach(entries, identity) {
    const kinds = Object.keys(placeNames.sentences);
    return firstOfEach([...entries].sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind)), identity);
  }

  class Names {
    constructor(areas) {
      this.areas = areas;
      const own = Object.entries(areas).map(([code, name]) => [name, code, "area"]);
      this.main = this.usable([...own, ...Object.keys(areas).map((code) => [code, code, "code"]), ...placeNames.main]);
    }

    async called(typed) {
      for (const form of forms(typed).map(key)) {
        const found = [...this.main, ...(await this.local(form))].filter((entry) => form && entry.key === form);
        if (found.length) return onceEach(found, (entry) => entry.code);
      }
      return [];
    }

    async calledWithin(name, ...wider) {
      const entries = await this.called(name);
      const within = (await this.called(wider.join(","))).map((entry) => entry.code);
      const narrowed = entries.filter((entry) => within.includes(entry.code));
      return narrowed.length ? narrowed : entries;
    }

    async near(typed) {
      const { limits } = placeNames;
      const words = forms(typed).at(-1);
      const [wanted, main] = [key(words), this.main.filter((entry) => entry.kind !== "code")];
      const parts = main.filter(({ name }) => words.length >= limits.shortest_part && ` ${spelling(name)}`.includes(` ${words}`));
      const allowed = (wanted.length >= limits.shortest_typo) + (wanted.length >= limits.two_typos);
      const close = [...main, ...(await this.local(wanted))]
        .filter((entry) => Math.abs(entry.key.length - wanted.length) <= allowed)
        .map((entry) => ({ ...entry, slips: slips(wanted, entry.key) }));
      const fewest = close.reduce((least, entry) => Math.min(least, entry.slips), allowed);
      const entries = onceEach([...close.filter((entry) => entry.slips === fewest), ...parts], (entry) => `${entry.key} ${entry.code}`);
      const offered = [...new Set(entries.map((entry) => entry.key))].slice(0, limits.suggestions);
      return entries.filter((entry) => offered.includes(entry.key));
    }

    async local([initial]) {
      if (!placeNames.initials.includes(initial)) return [];
      await dom.load(`assets/names/${initial}.js`);
      return this.usable(globalThis[`localNames_${initial}`]);
    }

    usable(rows) {
      const kept = rows.filter(([, code]) => code in this.areas || code[0] in placeNames.nations);
      return kept.map(([name, code, kind]) => ({ name, code, kind, key: key(name) }));
    }
  }

  function choice({ name, code, kind }, areas) {
    const { messages, nations, sentences, spoken } = placeNames;
    if (!(code in areas)) {
      return { name, code: "", sentence: said(messages[kind === "county" ? "nation" : "outside"], { name, nation: nations[code[0]] }) };
    }
    const sentence = said(sentences[kind], { name, area: spoken[areas[code]] ?? areas[code] });
    return { name, code, kind, area: areas[code], sentence: sentence[0].toUpperCase() + sentence.slice(1) };
  }

  const choicesOf = (entries, areas) => firstOfEach(entries.map((entry) => choice(entry, areas)), (each) => each.code + each.sentence);
  const answer = (outcome, message, choices = []) => ({ outcome, message, choices });

  function answerFor(entries, areas) {
    const [first, choices] = [entries[0], choicesOf(entries, areas)];
    if (!choices.some(({ code }) => code)) return answer("outside", choices.map(({ sentence }) => sentence).join(" "));
    if (first.kind === "area" || choices.length === 1) return answer("found", choices[0].sentence, choices);
    const isCounty = first.kind === "county" && first.code in areas;
    return answer("several", said(placeNames.messages[isCounty ? "county" : "namesakes"], first), choices);
  }

  /* `areas` maps the codes that may be chosen to their names. By default they are the districts that have a page. */
  return async function search(text, areas) {
    await dom.load("assets/names/main.js");
    areas ??= placeNames.districts;
    const { limits, messages, patterns, reach } = placeNames;
    const typed = text.trim();
    if (typed.length > limits.longest) return answer("none", said(messages.long, limits));
    if (!typed) return answer("none", messages.empty);
    if (new RegExp(patterns.postcode).test(spelling(typed))) return answer("none", messages.postcode);
    const names = new Names(areas);
    let entries = await names.called(typed);
    if (!entries.length) entries = await names.calledWithin(...typed.split(","));
    if (entries.length) return answerFor(entries, areas);
    entries = await names.near(typed);
    if (entries.length) return answer("near", said(messages.near, { typed }), choicesOf(entries, areas));
    return answer("none", said(messages.unknown, { typed, reach }));
  };
})();
