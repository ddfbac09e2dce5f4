/* The pupils' files. The site holds them once, in a zip, and a page takes out the one that it needs. */
/* global dom */
globalThis.pupilFiles = {
  save(name, content) {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([content])), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  },

  /* Our zips deflate every member, and give its size in its own header. */
  async member(address, wanted) {
    const zip = await (await fetch(address)).arrayBuffer();
    const view = new DataView(zip);
    const MEMBER = 0x04034b50;
    for (let at = 0; view.getUint32(at, true) === MEMBER; ) {
      const [size, nameLength, extraLength] = [view.getUint32(at + 18, true), view.getUint16(at + 26, true), view.getUint16(at + 28, true)];
      const start = at + 30 + nameLength + extraLength;
      if (new TextDecoder().decode(zip.slice(at + 30, at + 30 + nameLength)) === wanted) {
        const packed = new Blob([zip.slice(start, start + size)]).stream();
        return new Response(packed.pipeThrough(new DecompressionStream("deflate-raw"))).blob();
      }
      at = start + size;
    }
    throw new Error(`${address} has no ${wanted}`);
  },
};

for (const button of document.querySelectorAll("button[data-member]")) {
  button.hidden = location.protocol === "file:";
  button.addEventListener("click", async () => {
    const { zip, member, saveAs } = button.dataset;
    const status = dom.byId("download-status");
    try {
      pupilFiles.save(saveAs, await pupilFiles.member(zip, member));
      status.textContent = `Look for ${saveAs} in your downloads.`;
    } catch {
      status.textContent = "That did not work here. Download the zip instead.";
    }
  });
}
