/**
 * Pages beside each other, at one viewport at a time.
 * @param {string[]} viewports @param {string | undefined} opening @param {(viewport: string) => Child} sidesAt
 */
function sideBySide(viewports, opening, sidesAt) {
  const sides = h("div", { class: "sides" });
  const switches = choice("Viewport", viewports.map((viewport) => [viewport, viewport]), (viewport) => {
    sides.replaceChildren();
    fill(sides, {}, [sidesAt(viewport)]);
  });
  switches.choose(opening && viewports.includes(opening) ? opening : viewports[0]);
  return h("div", { class: "beside" }, viewports.length > 1 && switches.element, sides);
}

/** A run's screenshot in a window that opens at its first mark. @param {Sample} sample @param {Finding[]} findings @param {string} viewport */
function sidePicture(sample, findings, viewport) {
  const shot = shotsOf(sample.run).find((shot) => shot.viewport === viewport);
  if (!shot) return h("p", { class: "quiet" }, "There is no screenshot at this viewport.");
  const marks = marksOn(findings.filter((finding) => boxesOn(finding, shot).length > 0), shot);
  const frame = fill(wholePicture(shot.file, `${sample.name}, run ${sample.run.index}, at ${viewport}`, edgeOf(shot)), {},
    marks.map((mark) => h("div", { class: `box ${mark.level}`, style: placed(mark, shot) })));
  return pictureWindow(frame, (marks[0]?.y ?? 0) / shot.height);
}

/** @param {HTMLElement} frame @param {number} start how far down the picture its interest starts, from 0 to 1 */
function pictureWindow(frame, start) {
  const pane = h("div", { class: "window", tabindex: 0, role: "group", "aria-label": "Screenshot" }, frame);
  const sized = new ResizeObserver(() => {
    if (pane.clientHeight === 0) return;
    pane.scrollTop = start * frame.clientHeight - pane.clientHeight * 0.6;
    sized.disconnect();
  });
  sized.observe(pane);
  return [pane, enlargeButton(() => frame)];
}
