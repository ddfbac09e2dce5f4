/* One district's headline results, and its packs if this site has them. */
(() => {
  const { add, byId } = finder;
  if (!byId("your-place")) return;
  const names = Object.fromEntries(Object.entries(placeData.places).map(([code, place]) => [code, place.name]));

  function addPacks(tile, code, project) {
    const links = add(tile, "p");
    for (const [tier, ages] of Object.entries(placeData.tiers)) {
      const file = `${project.slug}-${tier}.zip`;
      if (placeData.places[code].packs.includes(file)) {
        add(links, "a", `${ages} (zip)`, "file").href = `../places/${code}/${file}`;
        links.append(" ");
      }
    }
  }

  finder.start(byId("your-place"), names, (code, choose) => {
    const [answer, place] = [byId("answer"), placeData.places[code]];
    answer.replaceChildren();
    add(answer, "h2", place.name);
    for (const project of placeData.projects) {
      const tile = add(answer, "div", "", "tile");
      add(tile, "p", `${project.title} · ${project.release}`, "eyebrow");
      add(add(tile, "p"), "strong", project.question);
      add(tile, "p", place.findings[project.slug] ?? "There is no result for this district.");
      if (place.packs) addPacks(tile, code, project);
    }
    if (place.packs) {
      add(answer, "p", "Each zip holds that lesson’s pupil pack, teacher pack, code and data for this district.");
    } else {
      const how = add(answer, "p", "This site does not hold each district’s packs. To make them, install Census Classroom and run ");
      add(how, "code", `census-classroom build --place ${code}`);
    }
    finder.drawMap(names, code, {}, choose);
  });
})();
