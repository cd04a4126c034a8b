// Runs in the page's own world while its controls are tried. It tells our isolated world, through events,
// of what a control does outside the document, and of the elements that have a handler.

const dispatch = EventTarget.prototype.dispatchEvent;
const RealEvent = CustomEvent;

/** @param {EventTarget} target @param {string} name @param {string} [detail] */
const signal = (target, name, detail) => apply(dispatch, target, [new RealEvent(`uiproof:${name}`, { detail, composed: true })]);

/** The effects that have been told since the last action began. @type {Set<string>} */
const told = new Set();

/** @param {string} effect */
function tell(effect) {
  if (told.has(effect)) return;
  told.add(effect);
  signal(window, "effect", effect);
}

/** Calls that go through, by their effect. @returns {[string, any, string][]} */
const watchedCalls = () => [
  ["request", window, "fetch"],
  ["request", XMLHttpRequest.prototype, "send"],
  ["beacon", Navigator.prototype, "sendBeacon"],
  ["request", WebSocket.prototype, "send"],
  ["navigation", Document.prototype, "open write writeln"],
  ["storage", Storage.prototype, "setItem removeItem clear"],
  ["storage", IDBObjectStore.prototype, "put add delete clear"],
  ["scroll", window, "scroll scrollTo scrollBy"],
  ["scroll", Element.prototype, "scroll scrollTo scrollBy scrollIntoView"],
  ["animation", Element.prototype, "animate"],
  ["sound", HTMLMediaElement.prototype, "play pause"],
  ["sound", scope.AudioScheduledSourceNode?.prototype, "start stop"],
  ["sound", scope.AudioBufferSourceNode?.prototype, "start"],
  ["sound", scope.AudioContext?.prototype, "resume suspend close"],
  ["sound", scope.AudioParam?.prototype, "setValueAtTime setTargetAtTime linearRampToValueAtTime exponentialRampToValueAtTime"],
  ["sound", scope.SpeechSynthesis?.prototype, "speak cancel pause resume"],
  ["permission", scope.Geolocation?.prototype, "getCurrentPosition watchPosition"],
  ["permission", scope.MediaDevices?.prototype, "getUserMedia getDisplayMedia"],
  ["permission", scope.Notification, "requestPermission"],
  ["permission", scope.Clipboard?.prototype, "read readText"],
  ["permission", scope.SpeechRecognition?.prototype ?? scope.webkitSpeechRecognition?.prototype, "start"],
  ["drawing", CanvasRenderingContext2D.prototype, "fill stroke fillRect strokeRect clearRect fillText drawImage putImageData"],
  ["drawing", scope.WebGLRenderingContext?.prototype, "drawArrays drawElements"],
  ["drawing", scope.WebGL2RenderingContext?.prototype, "drawArrays drawElements"],
];

/** Calls that would leave the page or wait for a person, with what they return in place of that. @returns {[string, any, string, (args: any[]) => unknown][]} */
const answeredCalls = () => [
  ["dialog", window, "alert", () => undefined],
  ["dialog", window, "confirm", () => true],
  ["dialog", window, "prompt", ([, usual]) => String(usual || "12")],
  ["print", window, "print", () => undefined],
  ["navigation", window, "close", () => undefined],
  ["popup", window, "open", () => null],
  ["copy", scope.Clipboard?.prototype, "write writeText", async () => undefined],
  ["copy", Navigator.prototype, "share", async () => undefined],
  ["screen", Element.prototype, "requestFullscreen requestPointerLock", async () => undefined],
  ["picker", HTMLInputElement.prototype, "showPicker", () => undefined],
  ["picker", window, "showOpenFilePicker showSaveFilePicker showDirectoryPicker", () => new RealPromise(() => {})],
];

function watchEffects() {
  apply(listen, window, ["uiproof:begin", () => told.clear()]);
  for (const [effect, owner, names, answer] of [...watchedCalls(), ...answeredCalls()]) {
    for (const name of names.split(" ")) {
      wrap(owner, name, (call, args) => {
        tell(effect);
        return answer ? answer(args) : call(args);
      });
    }
  }
  wrap(Document.prototype, "execCommand", (call, args) => {
    if (!/^(copy|cut)$/i.test(args[0])) return call(args);
    tell("copy");
    return true;
  });
  wrap(History.prototype, "back", (call, args) => (scope.navigation.canGoBack ? call(args) : tell("navigation")));
  wrap(History.prototype, "go", (call, args) => (scope.navigation.entries()[scope.navigation.currentEntry?.index + args[0]] ? call(args) : tell("navigation")));
  // An error that a handler throws at once owes nothing to an answer that we keep from the page.
  /** @type {Event[]} */
  let inputs = [];
  for (const name of ["click", "keydown", "input", "change", "submit"]) {
    apply(listen, window, [name, (/** @type {Event} */ event) => (inputs = [event, ...inputs.slice(0, 3)]), true]);
  }
  apply(listen, window, ["error", () => inputs.some((event) => event.eventPhase !== Event.NONE) && tell("throw")]);
  // An element that is in no document has no events for the other world to hear.
  wrap(HTMLElement.prototype, "click", (call, args, element) => {
    if (element.matches("a[download]")) tell("download");
    else if (element.matches("input[type=file], input[type=color]")) tell("picker");
    else call(args);
  });
  for (const name of ["scrollLeft", "scrollTop"]) watchSetter(Element.prototype, name, () => tell("scroll"));
  for (const name of ["volume", "muted", "currentTime", "playbackRate"]) watchSetter(HTMLMediaElement.prototype, name, () => tell("sound"));
  if (scope.AudioParam) watchSetter(AudioParam.prototype, "value", () => tell("sound"));
}

const pointerEvent = /^(click|dblclick|(mouse|pointer)(down|up)|touchstart)$/;
const pointerProps = ["onClick", "onDoubleClick", "onMouseDown", "onMouseUp", "onPointerDown", "onPointerUp"];

/** React listens for everything at its root, which says nothing of any one control. @param {object} target */
const isReactRoot = (target) => Object.keys(target).some((key) => key.startsWith("_reactListening") || key.startsWith("__reactContainer"));

/** Whether an element has a handler by a property, as markup, React, Svelte and Solid give it. @param {any} element */
function hasHandlerProperty(element) {
  if (element.hasAttribute?.("onclick") || element.onmousedown || element.onpointerdown || element.ondblclick) return true;
  const keys = Object.keys(element);
  const props = keys.find((key) => key.startsWith("__reactProps"));
  if (props) return pointerProps.some((name) => element[props][name]);
  return keys.some((key) => /^(__|\$\$)click$/.test(key)) || (element.onclick && !isReactRoot(element));
}

function watchHandlers() {
  const listening = new WeakSet();
  let forKeys = false;
  wrap(EventTarget.prototype, "addEventListener", (call, args, self) => {
    const target = self ?? window;
    if (pointerEvent.test(args[0]) && !isReactRoot(target)) listening.add(target);
    forKeys ||= /^key/.test(args[0]) && [window, document, document.body].includes(target) && !isReactRoot(target);
    return call(args);
  });
  /** @param {EventTarget} target */
  const handles = (target) => listening.has(target) || hasHandlerProperty(target);
  /** @param {ParentNode} root */
  const announce = (root) => {
    for (const element of root.querySelectorAll(":not(button, a[href], input, select, option, textarea, svg *)")) {
      if (handles(element)) signal(element, "handles");
      if (element.shadowRoot) announce(element.shadowRoot);
    }
  };
  apply(listen, window, ["uiproof:list", () => announce(document)]);
  const ask = (/** @type {Event} */ event) => {
    if (event.composedPath().some(handles)) signal(window, "answer", "heard");
    if (forKeys || document.onkeydown || window.onkeydown) signal(window, "answer", "keys");
  };
  apply(listen, window, ["uiproof:ask", ask, true]);
}
