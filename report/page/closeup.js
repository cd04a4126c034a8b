const closeUpRatio = 16 / 10;

/**
 * The region of a run's pictures around some findings, or else the top of its screenshot.
 * @param {Sample} sample @param {Finding[]} findings
 */
function closeUp({ run }, findings) {
  const [first] = findings;
  if (first?.picture && !first.boxes && addressOf(first.picture)) {
    const here = findings.filter(({ picture }) => picture === first.picture).slice(0, 3);
    return region(first.picture, here.flatMap(({ marks = [], level }) => marks.map((place) => ({ ...place, level }))), 860);
  }
  const shot = bestShot(run, findings);
  return shot && region(shot.file, marksOn(findings, shot), 860, edgeOf(shot));
}

/** @param {Finding[]} findings @param {Shot} shot */
function marksOn(findings, shot) {
  return findings.slice(0, 3).flatMap((finding) => boxesOn(finding, shot).slice(0, 4).map((place) => ({ ...place, level: finding.level })));
}

/**
 * A frame around marks, or at the top.
 * @param {Picture} picture @param {Place[]} marks @param {number} least the narrowest that it may be @returns {Place}
 */
function frameAround(picture, marks, least) {
  if (marks.length === 0) return { x: 0, y: 0, width: picture.width, height: picture.width / closeUpRatio };
  const [x, y] = [Math.min(...marks.map((m) => m.x)), Math.min(...marks.map((m) => m.y))];
  const all = { x, y, width: Math.max(...marks.map((m) => m.x + m.width)) - x, height: Math.max(...marks.map((m) => m.y + m.height)) - y };
  const focus = (all.height + 80) * closeUpRatio <= picture.width ? all : marks[0];
  // Pages keep to the middle, so the rest of a value's record is most likely as far to the other side.
  // A page that keeps to the left has its values there, and the start of their records at its edge.
  const reach = focus.x + focus.width < picture.width / 3 ? picture.width / 2 : Math.max(picture.width / 2 - focus.x, focus.x + focus.width - picture.width / 2);
  const width = Math.min(picture.width, Math.max(least, 2 * reach + 96, (focus.height + 120) * closeUpRatio));
  const height = width / closeUpRatio;
  /** Moves a wanted start just enough to have the focus in the frame, with air around it if there is room. */
  const fit = (/** @type {number} */ wanted, /** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) => {
    const air = Math.max(0, Math.min(24, (room - size) / 2));
    return Math.min(Math.max(wanted, at + size + air - room), at - air);
  };
  return { width, height, x: fit((picture.width - width) / 2, focus.x, focus.width, width),
    y: fit(Math.max(0, Math.min(focus.y + (focus.height - height) / 2, picture.height - height)), focus.y, focus.height, height) };
}

/**
 * A region of a picture with its marks. If the picture cannot be loaded, the band that the page holds stands in.
 * @param {string} file @param {(Place & { level: Level })[]} marks @param {number} least @param {number} [edge]
 */
function region(file, marks, least, edge) {
  const picture = data.pictures[file];
  const { width, height, part } = picture;
  const frame = frameAround(picture, marks, least);
  const image = svg("image", { href: addressOf(file), width, height, preserveAspectRatio: "none" });
  const view = svg("svg", { "aria-hidden": "true" }, image,
    edge && svg("path", { class: "beyond", d: `M${edge} 0H${width + 9}V${height}H${edge}z` }),
    marks.map(({ x, y, width, height, level }) => svg("rect", { class: level, x: x - 4, y: y - 4, width: width + 8, height: height + 8, rx: 4 })));
  const show = () => view.setAttribute("viewBox", `${frame.x} ${frame.y} ${frame.width} ${frame.height}`);
  image.addEventListener("error", () => {
    if (!part) return view.replaceWith(absence(file));
    frame.y = Math.max(part.y, Math.min(frame.y, part.y + part.height - frame.height));
    fill(image, { href: part.url, y: part.y, height: part.height }, []);
    show();
  }, { once: true });
  show();
  return view;
}
