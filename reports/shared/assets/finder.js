/* Choosing a place by name, by code or on the hex map. "Your place" and the look-up share it. */
globalThis.finder = (() => {
  const SVG = "http://www.w3.org/2000/svg";
  const byId = (id) => document.getElementById(id);

  function add(parent, tag, text = "", className = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
  }

  function spelling(text) {
    const plain = text.normalize("NFKD").toLowerCase().replace(/, (city|county) of\s*$/, "");
    return plain.replaceAll("&", " and ").replace(/['’.]|\p{M}/gu, "").replace(/[^a-z0-9]+/g, " ").trim();
  }

  function likeness(first, second) {
    const pairs = [...first.slice(1)].map((_, index) => first.slice(index, index + 2));
    return (2 * pairs.filter((pair) => second.includes(pair)).length) / (first.length + second.length);
  }

  /* `names` maps codes to names. Returns a code, or says why there is none. */
  function find(typed, names) {
    const wanted = spelling(typed);
    const all = Object.entries(names).map(([code, name]) => ({ code, name, spelt: spelling(name) }));
    const exact = all.find(({ code, spelt }) => spelt === wanted || code.toLowerCase() === wanted);
    const starting = all.filter(({ spelt }) => wanted && ` ${spelt}`.includes(` ${wanted}`));
    if (exact || starting.length === 1) return (exact ?? starting[0]).code;
    const close = all.filter(({ spelt }) => likeness(wanted, spelt) > 0.45);
    close.sort((a, b) => likeness(wanted, b.spelt) - likeness(wanted, a.spelt));
    const near = (starting.length ? starting : close).slice(0, 4).map(({ name }) => name);
    const advice = near.length ? `Did you mean ${near.join(" or ")}?` : "Try the name of its council area.";
    byId("message").textContent = `No place is called “${typed}”. ${advice}`;
    return null;
  }

  /* `ranks` maps codes to the number to print on their hexagon. Typing a name does all that the map does. */
  function drawMap(names, chosen, ranks, choose) {
    const hexes = hexData.filter(([code]) => code in names);
    if (!hexes.length) return;
    const make = (parent, tag) => parent.appendChild(document.createElementNS(SVG, tag));
    const [xs, ys] = [hexes.map((hex) => hex[1]), hexes.map((hex) => -hex[2])];
    const [left, top] = [Math.min(...xs) - 1, Math.min(...ys) - 1];
    byId("map").replaceChildren();
    const svg = make(byId("map"), "svg");
    svg.setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) + 1 - left} ${Math.max(...ys) + 1 - top}`);
    svg.setAttribute("class", "hexmap");
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", `Hex map of districts, showing ${names[chosen]}`);
    hexes.sort((a, b) => (a[0] === chosen) - (b[0] === chosen));
    for (const [code, x, y] of hexes) {
      const hexagon = make(svg, "polygon");
      const angles = [1, 3, 5, 7, 9, 11].map((twelfth) => (twelfth * Math.PI) / 6);
      hexagon.setAttribute("points", angles.map((a) => `${x + 0.577 * Math.cos(a)},${0.577 * Math.sin(a) - y}`).join(" "));
      hexagon.setAttribute("class", code === chosen ? "chosen" : code in ranks ? "near" : "");
      hexagon.dataset.code = code;
      hexagon.addEventListener("click", () => choose(code));
      make(hexagon, "title").textContent = names[code];
      if (code in ranks) {
        const label = Object.assign(make(svg, "text"), { textContent: ranks[code] });
        label.setAttribute("x", x);
        label.setAttribute("y", 0.22 - y);
      }
    }
  }

  /* Wires up the form. `show(code)` draws the answer, and returns any other settings to keep in the address. */
  function start(box, names, show) {
    let current = box.dataset.place;
    const choose = (code) => {
      current = code;
      byId("place").value = names[code];
      byId("message").textContent = `Showing ${names[code]}.`;
      const settings = show(code, choose);
      history.replaceState(null, "", `?${new URLSearchParams({ place: code, ...settings })}`);
    };
    const search = (typed) => {
      const code = find(typed, names);
      if (code) choose(code);
    };
    for (const name of Object.values(names).sort()) add(byId("names"), "option").value = name;
    box.querySelector("form").addEventListener("submit", (event) => {
      event.preventDefault();
      search(byId("place").value);
    });
    box.addEventListener("change", ({ target }) => {
      if (target.id !== "place") choose(current);
      else if (Object.values(names).includes(target.value) && target.value !== names[current]) search(target.value);
    });
    box.hidden = false;
    const linked = new URLSearchParams(location.search).get("place");
    choose(current);
    if (linked) search(linked.slice(0, 200));
  }

  return { add, byId, drawMap, start };
})();
