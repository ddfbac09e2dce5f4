/* Move the threshold of a one-question rule, and try to beat the tree's. */
(() => {
  const { add, control } = plot;
  const area = document.getElementById("play-area");
  const { clues, labels, names, rule } = projectData;
  const BIN = 4;

  const controls = add(area, "div", { class: "controls" });
  const clue = control(controls, "Clue", "select");
  for (const [key, name] of Object.entries(names)) add(clue, "option", { value: key }, name);
  clue.value = rule.clue;
  const side = control(controls, "Say yes when it is", "select");
  for (const words of ["above the threshold", "at or below it"]) add(side, "option", {}, words);
  side.selectedIndex = rule.yes_above ? 0 : 1;
  const slider = control(add(area, "div", { class: "controls" }), "", "input", {
    type: "range", min: 0, max: 100, step: 0.5, value: Math.round(rule.threshold / 2),
  });
  const status = add(area, "p", { role: "status" });
  const svg = add(area, "svg", { class: "plot", role: "img", "aria-label": "Yes and no areas by the clue, with the threshold" });
  add(area, "p", {}, "Orange bars: areas that are really yes. Outlined bars on top: areas that are really no.");
  const scores = add(area, "div", { class: "numbers" });

  plot.start(area, () => {
    const [values, threshold] = [clues[clue.value], Number(slider.value)];
    const says = values.map((value) => (value > threshold) === (side.selectedIndex === 0));
    const count = (said, real) => labels.filter((label, index) => label === real && says[index] === said).length;
    const [found, alarms, missed] = [count(true, true), count(true, false), count(false, true)];
    const right = found + count(false, false);
    const percent = (part, whole) => (whole ? `${((100 * part) / whole).toFixed(1)}%` : "none");
    const verdict = right > rule.correct ? "You beat it!" : right === rule.correct ? "You match it." : "Keep trying.";
    slider.caption.textContent = `Threshold: ${threshold}%`;
    status.textContent = `You get ${right} of ${labels.length} right. The tree gets ${rule.correct}. ${verdict}`;
    scores.replaceChildren();
    const figures = { found, "false alarms": alarms, recall: percent(found, found + missed), precision: percent(found, found + alarms) };
    for (const [words, figure] of Object.entries(figures)) {
      add(add(scores, "p"), "span", { class: "figure" }, figure).after(` ${words}`);
    }

    const bins = Array.from({ length: 100 / BIN }, () => ({ yes: 0, all: 0 }));
    values.forEach((value, index) => {
      const bin = bins[Math.min(Math.floor(value / BIN), bins.length - 1)];
      bin.all += 1;
      bin.yes += labels[index];
    });
    const top = Math.max(...bins.map(({ all }) => all));
    const { x, y, layer, line } = plot.axes(svg, { across: `% ${names[clue.value]}`, up: "Areas", right: 100, top });
    bins.forEach(({ yes, all }, index) => {
      const bar = { x: x(index * BIN) + 1, width: x(BIN) - x(0) - 2 };
      add(layer, "rect", { ...bar, class: "outline", y: y(all), height: y(yes) - y(all) });
      add(layer, "rect", { ...bar, class: "second", y: y(yes), height: y(0) - y(yes) });
    });
    line([[threshold, 0], [threshold, top]], "first dashed");
  });
})();
