/* A site for the whole country is short of room. So the browser unwraps its decks, and zips a unit's files itself. */
(() => {
  const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
    let crc = byte;
    for (let bit = 0; bit < 8; bit += 1) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
    return crc;
  });
  const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
  const short = (value) => [value & 255, (value >>> 8) & 255];
  const long = (value) => [...short(value), ...short(value >>> 16)];
  const [LOCAL_HEADER, DIRECTORY_ENTRY, END] = [0x04034b50, 0x02014b50, 0x06054b50];
  const [VERSION, UTF8_NAMES, STORED, MIDNIGHT, FIRST_DAY] = [20, 0x800, 0, 0, 0x21];

  /* `files` holds pairs of a name and its bytes. They are stored as they are: PDFs are compressed already. */
  function zipped(files) {
    const [body, directory] = [[], []];
    let offset = 0;
    for (const [path, bytes] of files) {
      const name = new TextEncoder().encode(path);
      const about = [
        ...[VERSION, UTF8_NAMES, STORED, MIDNIGHT, FIRST_DAY].flatMap(short),
        ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
        ...[name.length, 0].flatMap(short),
      ];
      const header = Uint8Array.from([...long(LOCAL_HEADER), ...about, ...name]);
      const noCommentOrAttributes = Array(10).fill(0);
      directory.push(...long(DIRECTORY_ENTRY), ...short(VERSION), ...about, ...noCommentOrAttributes, ...long(offset), ...name);
      body.push(header, bytes);
      offset += header.length + bytes.length;
    }
    const end = [...long(END), ...[0, 0, files.length, files.length].flatMap(short), ...[directory.length, offset].flatMap(long), 0, 0];
    return new Blob([...body, Uint8Array.from([...directory, ...end])]);
  }

  async function content(link) {
    if (link.dataset.wrapped) return pupilFiles.member(link.href, link.dataset.wrapped);
    const reply = await fetch(link.href);
    if (!reply.ok) throw new Error(`${link.href} answered ${reply.status}`);
    return reply.blob();
  }

  const fetched = async (link) => [link.dataset.inZip, new Uint8Array(await (await content(link)).arrayBuffer())];
  const isInFolder = location.protocol === "file:"; // where a page may not read other files

  for (const link of isInFolder ? [] : document.querySelectorAll("a[data-wrapped]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      content(link).then((deck) => pupilFiles.save(link.dataset.wrapped, deck), () => location.assign(link.href));
    });
  }

  for (const button of document.querySelectorAll("button[data-zip]")) {
    const unit = button.closest(".unit");
    const status = unit.querySelector("[role=status]");
    if (isInFolder) {
      status.textContent = `These files are on this computer already, in the site’s folder ${button.dataset.folder}.`;
      continue;
    }
    button.hidden = false;
    button.addEventListener("click", async () => {
      status.textContent = "Gathering the files…";
      try {
        const zip = zipped(await Promise.all([...unit.querySelectorAll("a[data-in-zip]")].map(fetched)));
        pupilFiles.save(button.dataset.zip, zip);
        status.textContent = `Your browser is saving ${button.dataset.zip}.`;
      } catch {
        status.textContent = "Some files did not arrive. Try again, or use the links below.";
      }
    });
  }
})();
