/* Any area's ranked neighbours, with reasons, on the map and as CSV. */
(() => {
  const { add, byId } = finder;
  const { areas, variables, columns, models } = projectData;
  const names = Object.fromEntries(areas.map(({ code, name }) => [code, name]));
  const [model, size] = [byId("model"), byId("size")];
  const linked = new URLSearchParams(location.search);
  const longest = Object.values(models.global.lists)[0].length;

  for (const [name, { variables: count }] of Object.entries(models)) add(model, "option", `${name} (${count} indicators)`).value = name;
  for (let count = 1; count <= longest; count += 1) add(size, "option", count);
  for (const [menu, usual] of [[model, "global"], [size, "10"]]) {
    menu.value = linked.get(menu.id);
    menu.value ||= usual;
  }

  function neighbours(code) {
    return models[model.value].lists[code].slice(0, size.value).map((cells, index) => {
      const row = Object.fromEntries(columns.map((column, position) => [column, cells[position]]));
      const reasons = (kind, suffix) =>
        [1, 2].filter((n) => row[`${kind}_${n}`] >= 0).map((n) => variables[row[`${kind}_${n}`]] + suffix(n)).join("; ");
      return {
        rank: index + 1,
        code: areas[row.neighbour].code,
        name: areas[row.neighbour].name,
        distance: row.distance,
        beyond_threshold: Boolean(row.is_beyond_threshold),
        stays: row.stays,
        alike: reasons("alike", () => ""),
        unlike: reasons("unlike", (n) => (row[`is_higher_${n}`] ? " (higher)" : " (lower)")),
      };
    });
  }

  /* The apostrophe stops a spreadsheet from running a name as a formula. */
  function asCsv(rows) {
    const cell = (value) => (typeof value === "string" ? `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"` : value);
    return [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
  }

  byId("print").addEventListener("click", () => print());
  finder.start(byId("look-up"), names, (code, choose) => {
    const [answer, rows, count] = [byId("answer"), neighbours(code), models[model.value].variables];
    const { missing, suppressed } = areas.find((area) => area.code === code);
    answer.replaceChildren();
    add(answer, "h2", `Places most like ${names[code]}`);
    const gaps = missing + suppressed ? ` ONS lacks ${missing + suppressed} of its indicators; any used here take the median.` : "";
    add(answer, "p", `The ${model.value} model, on ${count} indicators.${gaps}`);
    const list = add(answer, "ol", "", "ranked");
    for (const row of rows) {
      const item = add(list, "li");
      add(item, "strong", row.name);
      item.append(`, distance ${row.distance.toFixed(2)}${row.beyond_threshold ? ", beyond the threshold" : ""}. Stays ${row.stays} of ${count}.`);
      add(item, "div", `Alike: ${row.alike || "nothing stands out"}. Unlike: ${row.unlike || "nothing"}.`);
    }
    finder.drawMap(names, code, Object.fromEntries(rows.map((row) => [row.code, row.rank])), choose);
    const settings = { model: model.value, size: size.value };
    byId("share").href = `?${new URLSearchParams({ place: code, ...settings })}`;
    byId("csv").href = `data:text/csv;charset=utf-8,${encodeURIComponent(asCsv(rows))}`;
    byId("csv").download = `neighbours-${code}-${model.value}.csv`;
    return settings;
  });
})();
