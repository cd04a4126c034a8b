// Makes the time, the random numbers and the window's size the same on every run, and bounds the console.

/**
 * @param {Clock} clock
 * @param {number} start milliseconds since 1970
 */
function fixTime(clock, start) {
  // Each reading moves the clock a little, so that a busy wait ends.
  const read = () => (clock.elapsed += 0.01);
  const now = () => Math.floor(start + read());
  const RealDate = Date;
  RealDate.now = now;
  scope.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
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

  const temporal = scope.Temporal;
  if (!temporal) return;
  const instant = () => temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(temporal.Now, { instant, zonedDateTimeISO: zoned });
  for (const part of ["Date", "Time", "DateTime"]) {
    temporal.Now[`plain${part}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`toPlain${part}`]();
  }
}

/** @param {number} seed */
function fixRandomness(seed) {
  let state = seed | 0;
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

// A flood would otherwise have to cross the pipe message by message. One more than the limit
// goes through, which tells the other side that there was a cut.
function capConsole() {
  for (const level of ["error", "assert", "warn", "log", "info", "debug", "table", "dir", "trace"]) {
    let count = 0;
    wrap(console, level, (call, args) => ((level === "assert" && args[0]) || ++count > 201 ? undefined : call(args)));
  }
}

/** The real window is a thin strip (see tab.go), and the screen has the viewport's size. */
function fixWindowSize() {
  const { width, height } = screen;
  Object.assign(window, { outerWidth: width, outerHeight: height });
}
