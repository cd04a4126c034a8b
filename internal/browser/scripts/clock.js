// Runs in the page's own world, before its scripts. It fixes the clock and the random numbers, and
// holds timers in a queue that settle.js works through. The two worlds talk by cancelable events on
// `performance`, which they share and which survives document.open(): cancelling means "yes".

/** @param {{start: number, seed: number}} settings */
function installClock(settings) {
  if (window === top && location.protocol === "about:") return;
  const apply = Reflect.apply;
  const listen = EventTarget.prototype.addEventListener;
  /** Milliseconds since the page started. */
  let elapsed = 0;

  /**
   * @param {string} question
   * @param {(detail: number) => boolean} reply
   */
  function answer(question, reply) {
    performance.addEventListener(`uiproof:${question}`, (event) => {
      if (reply(/** @type {CustomEvent} */ (event).detail)) event.preventDefault();
    });
  }

  /**
   * Replaces a method with one that gets the original call as its first argument.
   * @param {any} owner
   * @param {string} name
   * @param {(call: (args: any[]) => any, args: any[], self: any) => any} replacement
   */
  function wrap(owner, name, replacement) {
    owner[name] = new Proxy(owner[name], {
      apply: (original, self, args) => replacement((given) => apply(original, self, given), args, self),
    });
  }

  function fixTime() {
    // Each reading moves the clock a little, so that a busy wait ends.
    const read = () => (elapsed += 0.01);
    const now = () => Math.floor(settings.start + read());
    const RealDate = Date;
    RealDate.now = now;
    window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
      apply: () => new RealDate(now()).toString(),
      construct: (real, args, derived) => Reflect.construct(real, args.length ? args : [now()], derived),
    });
    performance.now = read;

    const formats = Intl.DateTimeFormat.prototype;
    const format = /** @type {() => Function} */ (Object.getOwnPropertyDescriptor(formats, "format")?.get);
    Object.defineProperty(formats, "format", {
      get() {
        const bound = apply(format, this, []);
        return (/** @type {unknown} */ date = now()) => bound(date);
      },
    });
    wrap(formats, "formatToParts", (call, [date = now()]) => call([date]));

    const temporal = /** @type {any} */ (window).Temporal;
    if (!temporal) return;
    const instant = () => temporal.Instant.fromEpochMilliseconds(now());
    const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
    Object.assign(temporal.Now, { instant, zonedDateTimeISO: zoned });
    for (const part of ["Date", "Time", "DateTime"]) {
      temporal.Now[`plain${part}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`toPlain${part}`]();
    }
  }

  function fixRandomness() {
    let state = settings.seed | 0;
    const random = () => {
      state = (state + 0x9e3779b9) | 0;
      let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
      mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
      return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
    };
    Math.random = random;
    wrap(crypto, "getRandomValues", (call, args) => {
      const array = call(args);
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      for (let i = 0; i < bytes.length; i++) bytes[i] = random() * 256;
      return array;
    });
    const hex = () => Math.floor(random() * 16).toString(16);
    crypto.randomUUID = () => /** @type {any} */ ("xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx".replace(/x/g, hex));
  }

  function queueTimers() {
    const frame = 1000 / 60;
    /** @type {Map<number, {due: number, run: () => void, every: number}>} */
    const timers = new Map();
    let lastID = 0;
    let running = false;
    let horizon = 0;
    /** @type {(due: number, run: () => void, every?: number) => number} */
    const add = (due, run, every = 0) => {
      timers.set(++lastID, { due, run, every });
      return lastID;
    };
    /** @type {(repeat: boolean) => any} */
    const scheduler = (repeat) => (/** @type {any} */ handler, /** @type {any} */ wait, /** @type {any[]} */ ...args) => {
      // As in a browser, chained timers cannot run more often than every 4 ms.
      const delay = Math.max(wait | 0, running || repeat ? 4 : 0);
      // biome-ignore lint/security/noGlobalEval: this is what a browser does with a timer given as text
      const run = () => (typeof handler === "function" ? apply(handler, window, args) : window.eval(String(handler)));
      return add(elapsed + delay, run, repeat ? delay : 0);
    };
    const clear = (/** @type {any} */ id) => void timers.delete(Number(id));
    Object.assign(window, {
      setTimeout: scheduler(false),
      setInterval: scheduler(true),
      requestAnimationFrame: (/** @type {FrameRequestCallback} */ callback) =>
        add((Math.floor(elapsed / frame + 1e-6) + 1) * frame, () => callback(elapsed)),
      requestIdleCallback: (/** @type {IdleRequestCallback} */ callback) =>
        add(elapsed + 4, () => callback({ didTimeout: false, timeRemaining: () => 50 })),
      clearTimeout: clear,
      clearInterval: clear,
      cancelAnimationFrame: clear,
      cancelIdleCallback: clear,
    });

    answer("allow", (milliseconds) => {
      horizon = Math.max(horizon, elapsed + milliseconds);
      return true;
    });
    answer("tick", (within) => {
      let nextID = 0;
      let due = Math.min(horizon, elapsed + within);
      for (const [id, timer] of timers) {
        if (timer.due < due) [nextID, due] = [id, timer.due];
      }
      const next = timers.get(nextID);
      if (!next) return false;
      elapsed = Math.max(elapsed, due);
      if (next.every) next.due = elapsed + next.every;
      else timers.delete(nextID);
      running = true;
      try {
        next.run();
      } catch (error) {
        reportError(error);
      }
      running = false;
      return true;
    });
  }

  function trackWaiting() {
    let loading = 0;
    const done = () => void loading--;
    wrap(window, "fetch", (call, args) => {
      loading++;
      return call(args).finally(done);
    });
    wrap(XMLHttpRequest.prototype, "send", (call, args, request) => {
      apply(listen, request, ["loadend", done, { once: true }]);
      loading++;
      return call(args);
    });
    answer("loading", () => loading > 0);

    let watching = false;
    wrap(IntersectionObserver.prototype, "observe", (call, args) => {
      watching = true;
      return call(args);
    });
    wrap(EventTarget.prototype, "addEventListener", (call, args) => {
      watching ||= args[0] === "scroll";
      return call(args);
    });
    answer("watching", () => {
      const asked = watching;
      watching = false;
      return asked;
    });
  }

  // A flood would otherwise have to cross the pipe message by message. One more than the limit
  // goes through, which tells the other side that there was a cut.
  function capConsole() {
    for (const level of ["error", "assert", "warn", "log", "info", "debug", "table", "dir", "trace"]) {
      let count = 0;
      wrap(console, level, (call, args) => ((level === "assert" && args[0]) || ++count > 201 ? undefined : call(args)));
    }
  }

  fixTime();
  fixRandomness();
  capConsole();
  // A frame of another origin cannot be driven from the top, and keeps its real timers.
  if (window === top || frameElement) {
    queueTimers();
    trackWaiting();
  }
}
