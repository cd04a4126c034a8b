// Sets up one frame or worker, and gives the Go side its handle, `__uiproof`.

/** A drawing with this many texts may be a chart. */
const chartLabels = 4;

/** @returns {() => boolean} whether the page has begun to watch scrolling since the last call */
function noteScrollWatchers() {
  let watching = false;
  wrap(IntersectionObserver.prototype, "observe", (call, args) => {
    watching = true;
    return call(args);
  });
  wrap(EventTarget.prototype, "addEventListener", (call, args) => {
    watching ||= args[0] === "scroll" || args[0] === "scrollend";
    return call(args);
  });
  for (const owner of [window, Document.prototype, HTMLElement.prototype, HTMLBodyElement.prototype]) {
    watchSetter(owner, "onscroll", () => {
      watching = true;
    });
  }
  let inMarkup = false;
  return () => {
    const asked = watching || (!inMarkup && document.querySelector("[onscroll]") !== null);
    inMarkup ||= asked && !watching;
    watching = false;
    return asked;
  };
}

/** @param {Clock} clock */
function noteAnimationWatchers(clock) {
  const note = () => {
    clock.animated = true;
  };
  wrap(EventTarget.prototype, "addEventListener", (call, args) => {
    if (args[0] === "animationend" || args[0] === "transitionend" || args[0] === "finish") note();
    return call(args);
  });
  wrap(Element.prototype, "animate", (call, args) => {
    note();
    return call(args);
  });
  for (const handler of ["onanimationend", "ontransitionend"]) watchSetter(HTMLElement.prototype, handler, note);
  document.addEventListener("DOMContentLoaded", () => document.querySelector("[onanimationend], [ontransitionend]") && note());
}

/** @param {{start: number, seed: number}} settings */
function install({ start, seed }) {
  if ("__uiproof" in scope) return;
  // The blank page between two others has no scripts, and neither has a frame whose sandbox forbids them.
  if (!inWorker && (window === top ? location.protocol === "about:" : matchMedia("(scripting: none)").matches)) return;
  const clock = new Clock();
  fixTime(clock, start);
  fixRandomness(seed);
  capConsole();
  queueTimers(clock);
  holdForWork(clock);
  holdForWorkers(clock, holdForMessages(clock));
  if (!inWorker) {
    fixWindowSize();
    noteAnimationWatchers(clock);
    skipOverdrawnFrames(clock);
  }
  const canvasText = inWorker ? undefined : noteCanvasText();
  const painters = canvasText ? [deferWebGL(clock), canvasText.write, noteCanvasShapes()] : [deferWebGL(clock)];
  Object.defineProperty(scope, "__uiproof", {
    value: Object.freeze({
      step: clock.step.bind(clock),
      awaitsFrame: () => clock.awaitsFrame(),
      watchesScrolling: inWorker ? () => false : noteScrollWatchers(),
      animatesChart: () => canvasText !== undefined && clock.awaitsFrame() && canvasText.count() + document.querySelectorAll("svg text").length >= chartLabels,
      paint() {
        for (const paint of painters) paint();
      },
    }),
  });
}
