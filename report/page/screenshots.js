/** The part of a box that lies on a screenshot. A box beyond the edge leaves a sliver there. @param {Box} box @param {Shot} shot */
function within(box, shot) {
  const x = Math.min(Math.max(box.x, 0), shot.width - 4);
  const y = Math.min(Math.max(box.y, 0), shot.height - 4);
  return { x, y, width: Math.max(4, Math.min(box.x + box.width, shot.width) - x), height: Math.max(4, Math.min(box.y + box.height, shot.height) - y) };
}

/** @param {Finding | Addition} marked @param {Shot} shot */
function boxesOn(marked, shot) {
  return (marked.boxes ?? []).filter(({ viewport }) => viewport === shot.viewport).map((box) => within(box, shot));
}

/** The screenshot that shows the most of some findings. @param {Run} run @param {Finding[]} findings @returns {Shot | undefined} */
function bestShot(run, findings) {
  const shots = (run.screenshots ?? []).filter(imageOf);
  return shots.find((shot) => findings.some((finding) => boxesOn(finding, shot).length > 0)) ??
    shots.find((shot) => findings[0]?.viewports?.includes(shot.viewport)) ?? shots[0];
}

/**
 * The region of a screenshot around some findings, or else its top.
 * @param {Sample} sample @param {Finding[]} findings @param {number} least the narrowest that the region may be
 */
function closeUp(sample, findings, least = 860) {
  const shot = bestShot(sample.run, findings);
  if (!shot) return undefined;
  const marks = findings.slice(0, 3).flatMap((finding) => boxesOn(finding, shot).slice(0, 4).map((box) => ({ ...box, finding })));
  const ratio = 16 / 10;
  const frame = { x: 0, y: 0, width: shot.width };
  if (marks.length > 0) {
    const span = (/** @type {typeof marks} */ some) => {
      const [x, y] = [Math.min(...some.map((m) => m.x)), Math.min(...some.map((m) => m.y))];
      return { x, y, width: Math.max(...some.map((m) => m.x + m.width)) - x, height: Math.max(...some.map((m) => m.y + m.height)) - y };
    };
    const all = span(marks);
    const focus = (all.height + 80) * ratio <= shot.width ? all : marks[0];
    // Pages keep to the middle, so the rest of a value's record is most likely as far to the other side.
    const reach = Math.max(shot.width / 2 - focus.x, focus.x + focus.width - shot.width / 2);
    frame.width = Math.min(shot.width, Math.max(least, 2 * reach + 96, (focus.height + 120) * ratio));
    const height = frame.width / ratio;
    /** Moves a wanted start just enough to have the focus in the frame, with air around it if there is room. */
    const fit = (/** @type {number} */ wanted, /** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) => {
      const air = Math.max(0, Math.min(24, (room - size) / 2));
      return Math.min(Math.max(wanted, at + size + air - room), at - air);
    };
    frame.x = fit((shot.width - frame.width) / 2, focus.x, focus.width, frame.width);
    frame.y = fit(Math.max(0, Math.min(focus.y + (focus.height - height) / 2, shot.height - height)), focus.y, focus.height, height);
  }
  return svg("svg", { viewBox: `${frame.x} ${frame.y} ${frame.width} ${frame.width / ratio}`, "aria-hidden": "true" },
    svg("image", { href: imageOf(shot), width: shot.width, height: shot.height }),
    marks.map(({ x, y, width, height, finding }) =>
      svg("rect", { class: finding.level, x: x - 4, y: y - 4, width: width + 8, height: height + 8, rx: 4 })));
}

/** Moves each box's number to the nearest place beside or above it that no other has taken. @param {HTMLElement} stage */
function spreadPins(stage) {
  const step = 28;
  const bounds = stage.firstElementChild?.getBoundingClientRect();
  if (!bounds?.width) return;
  const corners = [...stage.querySelectorAll(".box")].reverse().map((box) => ({ box, at: box.getBoundingClientRect() }));
  /** @type {{ x: number, y: number }[]} */
  const taken = [];
  for (const { box, at } of corners) {
    const [left, top] = [at.left - bounds.left, at.top - bounds.top];
    const places = [{ x: left - step - 2, y: top - 4 }, { x: left + at.width + 6, y: top - 4 },
      ...[0, 1, -1, 2, -2, 3, -3].map((n) => ({ x: left - 4 + n * step, y: Math.max(-12, top - step - 2) }))];
    const free = (/** @type {typeof places[0]} */ { x, y }) => x >= -14 && x <= bounds.width - 10 &&
      taken.every((other) => Math.abs(other.x - x) >= step - 2 || Math.abs(other.y - y) >= step - 2);
    const place = places.find(free) ?? places[2];
    taken.push(place);
    /** @type {HTMLElement} */ (box.firstElementChild).style.translate = `${place.x - left}px ${place.y - top}px`;
  }
}

/**
 * A box on a whole screenshot, with a pin that can be pressed.
 * @param {ReturnType<typeof within>} place @param {Shot} shot
 * @param {{ kind: string, pin: string | number, text: string }} look @param {() => void} pressed
 */
function pinnedBox({ x, y, width, height }, shot, { kind, pin, text }, pressed) {
  const box = h("div", {
    class: `box ${kind}`,
    style: `left: ${percent(x / shot.width)}; top: ${percent(y / shot.height)}; width: ${percent(width / shot.width)}; height: ${percent(height / shot.height)}`,
  }, h("button", { class: `pin ${kind}`, type: "button", title: text, "aria-label": `${pin}: ${text}` }, pin));
  box.addEventListener("click", pressed);
  return box;
}

/**
 * The whole screenshots of a run, one viewport at a time, with a numbered box for each finding.
 * @param {Sample} sample @param {(number: number) => void} picked is called when a box is pressed
 */
function screenshotViewer({ run, name, findings }, picked) {
  const shots = (run.screenshots ?? []).filter(imageOf);
  const stage = h("div", { class: "stage", tabindex: 0, role: "group", "aria-label": "Screenshot" });
  let showing = shots[0];
  let selected = 0;
  /** The addition that is marked beside the findings, if any. @type {{ addition: Addition, pressed: () => void } | undefined} */
  let pointed;
  const highlight = () => {
    for (const box of stage.querySelectorAll("[data-finding]")) box.classList.toggle("selected", box.getAttribute("data-finding") === String(selected));
  };
  const draw = () => {
    const shot = showing;
    const boxes = findings.flatMap((finding, i) => boxesOn(finding, shot).map((box) => ({ ...box, finding, number: i + 1 })));
    // Small boxes lie on top, so that each can be pressed, and then the graver of two alike.
    boxes.sort((a, b) => b.width * b.height - a.width * a.height || b.number - a.number);
    stage.replaceChildren(h("div", { class: "shot", style: `max-width: ${Number(shot.width)}px` },
      h("img", { src: imageOf(shot), width: shot.width, height: shot.height, alt: `${name}, run ${run.index}, at the ${shot.viewport} viewport` }),
      boxes.map(({ finding, number, ...place }) =>
        fill(pinnedBox(place, shot, { kind: finding.level, pin: number, text: finding.message }, () => picked(number)), { "data-finding": number }, []))));
    highlight();
    drawPointed();
  };
  const drawPointed = () => {
    for (const box of stage.querySelectorAll(".box.accounted")) box.remove();
    if (pointed) {
      const { addition, pressed } = pointed;
      const look = { kind: "accounted selected", pin: "=", text: `${addition.text}: ${addition.working}` };
      stage.firstElementChild?.append(...boxesOn(addition, showing).map((place) => pinnedBox(place, showing, look, pressed)));
    }
    spreadPins(stage);
  };
  const selectedPin = () => /** @type {HTMLElement | null} */ (stage.querySelector(".selected .pin"));
  new ResizeObserver(() => spreadPins(stage)).observe(stage);
  const viewports = choice("Viewport", shots.map((shot) => {
    const here = findings.filter((finding) => finding.viewports?.includes(shot.viewport)).length;
    return [shot.viewport, [shot.viewport, " ", here > 0 && h("span", { class: "quiet" }, count(here, "finding"))]];
  }), (viewport) => {
    showing = shots.find((shot) => shot.viewport === viewport) ?? showing;
    draw();
  });
  const opening = bestShot(run, findings.slice(0, 1));
  if (!opening) return undefined;
  viewports.choose(opening.viewport);
  return {
    element: h("section", { class: "viewer card", "aria-label": "Screenshots" }, viewports.element, stage),
    /** Marks a finding's boxes, at a viewport that has them, and returns the first one's button. @param {number} number */
    select(number) {
      const finding = findings[number - 1];
      const best = boxesOn(finding, showing).length > 0 ? showing : bestShot(run, [finding]);
      [selected, pointed] = [number, undefined];
      if (best && best !== showing) viewports.choose(best.viewport);
      highlight();
      drawPointed();
      return selectedPin();
    },
    /** Does the same for an addition, which has boxes only while it is marked. @param {Addition} addition @param {() => void} pressed */
    point(addition, pressed) {
      const best = [showing, ...shots].find((shot) => boxesOn(addition, shot).length > 0);
      [selected, pointed] = [0, { addition, pressed }];
      if (best && best !== showing) viewports.choose(best.viewport);
      highlight();
      drawPointed();
      return selectedPin();
    },
  };
}
