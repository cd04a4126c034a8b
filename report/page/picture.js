/** The address of a whole picture, within the page or beside it. @param {string | undefined} file @returns {string | undefined} */
function addressOf(file = "") {
  return data.pictures[file] && (data.pictures[file].whole ?? data.links[file]);
}

/** The part of a box that lies on a picture. One that lies beyond it is left out. @param {Place} box @param {Picture} picture @returns {Place[]} */
function within(box, { width, height }) {
  const [x, y] = [Math.max(box.x, 0), Math.max(box.y, 0)];
  if (x >= width || y >= height) return [];
  return [{ x, y, width: Math.max(4, Math.min(box.x + box.width, width) - x), height: Math.max(4, Math.min(box.y + box.height, height) - y) }];
}

/** @param {Finding | Addition} marked @param {Shot} shot */
function boxesOn(marked, shot) {
  return (marked.boxes ?? []).filter(({ viewport }) => viewport === shot.viewport).flatMap((box) => within(box, shot));
}

/** @param {Run} run */
function shotsOf({ screenshots = [] }) {
  return screenshots.filter(({ file }) => addressOf(file));
}

/** The screenshot that shows the most of some findings. @param {Run} run @param {Finding[]} findings @returns {Shot | undefined} */
function bestShot(run, findings) {
  const shots = shotsOf(run);
  return shots.find((shot) => findings.some((finding) => boxesOn(finding, shot).length > 0)) ??
    shots.find((shot) => findings[0]?.viewports?.includes(shot.viewport)) ?? shots[0];
}

/** Where the screen ends on the screenshot of a page that is wider. @param {Shot} shot */
function edgeOf(shot) {
  const width = record.viewports?.find(({ id }) => id === shot.viewport)?.width ?? shot.width;
  return width < shot.width ? width : undefined;
}

/** Says where a picture is that the page had no room for, once it has failed to load. @param {string} file */
function absence(file) {
  return h("span", { class: "absent quiet" }, "The report had no room for this picture. It is in the folder of results, at ", h("code", {}, file), ".");
}

/**
 * A whole picture, on which marks can be placed in percent. If it is neither within the page nor beside it, its close-up stands in.
 * @param {string} file @param {string} description @param {number} [edge]
 */
function wholePicture(file, description, edge) {
  const { width, height, part } = data.pictures[file];
  const image = h("img", { src: addressOf(file), width, height, alt: description });
  const frame = h("div", { class: "shot", style: `--width: ${Number(width)}px` }, image,
    edge && h("div", { class: "edge", style: `left: ${percent(edge / width)}` }, h("span", {}, `Beyond the ${edge} px screen`)));
  image.addEventListener("error", () => {
    frame.before(absence(file));
    frame.hidden = !part;
    image.replaceWith(svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description },
      part && svg("image", { href: part.url, y: part.y, width, height: part.height })));
  });
  return frame;
}

/** @param {Place} place @param {{ width: number, height: number }} picture */
function placed({ x, y, width, height }, picture) {
  return `left: ${percent(x / picture.width)}; top: ${percent(y / picture.height)}; width: ${percent(width / picture.width)}; height: ${percent(height / picture.height)}`;
}

/**
 * A picture with its caption and marks.
 * @param {string | undefined} file @param {string} caption @param {(Place & { level: Level })[]} marks
 */
function labelledPicture(file, caption, marks = []) {
  if (!file || !addressOf(file)) return undefined;
  const picture = data.pictures[file];
  const frame = fill(wholePicture(file, "Screenshot"), {}, marks.flatMap((mark) =>
    within(mark, picture).map((place) => h("div", { class: `box ${mark.level}`, style: placed(place, picture) }))));
  return h("figure", { class: "state" }, h("div", { class: "window" }, frame),
    h("figcaption", {}, h("span", { class: "quiet" }, caption), " ", enlargeButton(() => frame)));
}

/** A button that shows a picture at its own size, over the whole window. @param {() => Element | null} frameOf */
function enlargeButton(frameOf) {
  return action("Enlarge", () => {
    const copy = /** @type {HTMLElement} */ (frameOf()?.cloneNode(true));
    for (const pin of copy.querySelectorAll(".pin")) pin.remove();
    const dialog = h("dialog", { class: "enlarged", "aria-label": "Screenshot at full size" },
      action("Close", () => dialog.close()), h("div", { tabindex: 0, role: "group", "aria-label": "Screenshot" }, copy));
    dialog.addEventListener("close", () => dialog.remove());
    addEventListener("hashchange", () => dialog.close(), { once: true });
    document.body.appendChild(dialog).showModal();
    (copy.querySelector(".box.selected") ?? copy.querySelector(".box"))?.scrollIntoView({ block: "center", inline: "center" });
  }, "link enlarge");
}
