/**
 * The whole screenshots of a run, one viewport at a time, with a numbered box for each finding.
 * @param {Sample} sample @param {(number: number) => void} picked is called when a box is pressed
 */
function screenshotViewer({ run, name, findings }, picked) {
  const shots = shotsOf(run);
  const lastTurn = run.attempts?.at(-1)?.turn;
  const opening = bestShot(run, findings.slice(0, 1));
  if (!opening) return undefined;
  const stage = h("div", { class: "stage", tabindex: 0, role: "group", "aria-label": "Screenshot" });
  const frame = () => stage.querySelector(".shot");
  let showing = opening;
  let selected = 0;
  /** The addition that is marked beside the findings, if any. @type {{ addition: Addition, pressed: () => void } | undefined} */
  let pointed;
  const selectedPin = () => /** @type {HTMLElement | null} */ (stage.querySelector(".selected .pin"));
  const draw = () => {
    const boxes = findings.flatMap((finding, i) => boxesOn(finding, showing).map((box) => ({ ...box, finding, number: i + 1 })));
    // Small boxes lie on top, so that each can be pressed, and then the graver of two alike.
    boxes.sort((a, b) => b.width * b.height - a.width * a.height || b.number - a.number);
    stage.replaceChildren(fill(wholePicture(showing.file, `${name}, run ${run.index}, at the ${showing.viewport} viewport`, edgeOf(showing)), {},
      boxes.map(({ finding, number, ...place }) =>
        fill(pinnedBox(place, showing, { kind: finding.level, pin: number, text: finding.message }, () => picked(number)), { "data-finding": number }, []))));
    highlight();
  };
  const highlight = () => {
    for (const box of stage.querySelectorAll("[data-finding]")) box.classList.toggle("selected", box.getAttribute("data-finding") === String(selected));
    for (const box of stage.querySelectorAll(".box.accounted")) box.remove();
    if (pointed) {
      const { addition, pressed } = pointed;
      const look = { kind: "accounted selected", pin: "=", text: `${addition.text}: ${addition.explanation}` };
      frame()?.append(...boxesOn(addition, showing).map((place) => pinnedBox(place, showing, look, pressed)));
    }
    spreadPins(stage);
  };
  new ResizeObserver(() => spreadPins(stage)).observe(stage);
  const viewports = choice("Viewport", shots.map((shot) => {
    const here = findings.filter((finding) => finding.viewports?.includes(shot.viewport) && (finding.turn ?? lastTurn) === lastTurn).length;
    return [shot.viewport, [shot.viewport, " ", here > 0 && h("span", { class: "quiet" }, count(here, "finding"))]];
  }), (viewport) => {
    showing = shots.find((shot) => shot.viewport === viewport) ?? showing;
    draw();
    bringIntoView(selectedPin());
  });
  viewports.choose(opening.viewport);

  /** Marks a finding or an addition, at a viewport that has it, and returns its first pin. @param {Finding | Addition} marked */
  const mark = (marked) => {
    const best = [showing, ...shots].find((shot) => boxesOn(marked, shot).length > 0);
    if (best && best !== showing) viewports.choose(best.viewport);
    highlight();
    return selectedPin();
  };
  const later = run.flows || findings.some(({ after }) => after);
  const caption = record.suite && run.flows ? "After its steps" : later && "As it loaded, before any action";
  return {
    element: h("section", { class: "viewer card", "aria-label": "Screenshots" },
      h("div", { class: "tools" }, viewports.element, caption && h("span", { class: "quiet" }, caption), enlargeButton(frame)), stage),
    /** @param {number} number */
    select(number) {
      [selected, pointed] = [number, undefined];
      return mark(findings[number - 1]);
    },
    /** An addition has boxes only while it is marked. @param {Addition} addition @param {() => void} pressed */
    point(addition, pressed) {
      [selected, pointed] = [0, { addition, pressed }];
      return mark(addition);
    },
  };
}
