/* Slide the number of training areas, and draw again. The first draw is the lessons' typical shuffle. */
(() => {
  const { add, control, mean, sum } = plot;
  const area = document.getElementById("play-area");
  const { points, draws, sizes } = projectData;
  let draw = 0;

  function fit(training) {
    const [across, up] = [mean(training.map(([x]) => x)), mean(training.map(([, y]) => y))];
    const spread = sum(training.map(([x]) => (x - across) ** 2));
    const slope = spread ? sum(training.map(([x, y]) => (x - across) * (y - up))) / spread : 0;
    return (x) => up + slope * (x - across);
  }

  const controls = add(area, "div", { class: "controls" });
  const slider = control(controls, "", "input", { type: "range", min: 0, max: sizes.length - 1, value: 1 });
  const again = add(controls, "button", { type: "button" }, "Draw again");
  const status = add(area, "p", { role: "status" });
  const svg = add(area, "svg", { class: "plot", role: "img", "aria-label": "Training and test areas, with the fitted line" });
  add(area, "p", {}, "Orange squares: training areas. Rings: test areas. Dashed line: the fit to every area.");

  function show() {
    const size = sizes[slider.value];
    const [training, test] = [draws[draw].pool.slice(0, size), draws[draw].test].map((rows) => rows.map((row) => points[row]));
    const [guess, best] = [fit(training), fit(points)];
    const error = (rows) => mean(rows.map(([x, y]) => Math.abs(guess(x) - y))).toFixed(1);
    slider.caption.textContent = `Training areas: ${size}`;
    slider.setAttribute("aria-valuetext", `${size} areas`);
    status.textContent = `Draw ${draw + 1}${draw ? "" : ", a typical one"}. Training error: ${error(training)} points. Test error: ${error(test)} points.`;
    const [right, top] = [0, 1].map((axis) => 10 * Math.ceil(Math.max(...points.map((point) => point[axis])) / 10));
    const { x, y, layer, line } = plot.axes(svg, { across: "One-person households (%)", up: "Households with no car (%)", right, top });
    const side = size > 50 ? 4 : 8;
    for (const [a, b] of test) add(layer, "circle", { class: "faint", cx: x(a), cy: y(b), r: 3 });
    for (const [a, b] of training) add(layer, "rect", { class: "second", x: x(a) - side / 2, y: y(b) - side / 2, width: side, height: side });
    line([[0, best(0)], [right, best(right)]], "first thin dashed");
    line([[0, guess(0)], [right, guess(right)]], "first");
  }

  again.addEventListener("click", () => {
    draw = (draw + 1) % draws.length;
    show();
  });
  plot.start(area, show);
})();
