// The scripts of this folder run in the page's own world, before its scripts, in every frame and
// worker. This one holds what they share, taken before the page can replace it.

const apply = Reflect.apply;
const listen = EventTarget.prototype.addEventListener;
const realTimeout = setTimeout;
const realNow = performance.now.bind(performance);
const RealPromise = Promise;
const inWorker = typeof document === "undefined";
/** The window, or a worker's global object. @type {any} */
const scope = globalThis;

/**
 * Replaces a method, if there is one, with one that gets the original call as its first argument.
 * @param {any} owner
 * @param {string} name
 * @param {(call: (args: any[]) => any, args: any[], self: any) => any} replacement
 */
function wrap(owner, name, replacement) {
  if (typeof owner?.[name] !== "function") return;
  owner[name] = new Proxy(owner[name], {
    apply: (original, self, args) => replacement((given) => apply(original, self, given), args, self),
  });
}

/**
 * Tells of each value that is given to a property, before it takes effect.
 * @param {object} owner
 * @param {string} name
 * @param {(self: any) => void} note
 */
function watchSetter(owner, name, note) {
  const property = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, {
    ...property,
    set(value) {
      note(this);
      property?.set?.call(this, value);
    },
  });
}

/**
 * Returns a function that runs a callback once no promise jobs are left. Up to `length` in a row share one task.
 * @param {number} length
 */
function sharedTask(length) {
  const { port1, port2 } = new MessageChannel();
  const post = port2.postMessage.bind(port2);
  /** @type {(() => void)[]} */
  const queue = [];
  let listenersLeft = 0;
  // The browser runs all promise jobs between two listeners of an event.
  for (let rank = 1; rank <= length; rank++) {
    port1.addEventListener("message", () => {
      listenersLeft = length - rank;
      queue.shift()?.();
    });
  }
  port1.start();
  return (/** @type {() => void} */ callback) => {
    if (queue.push(callback) > listenersLeft) post(0);
  };
}

/** Returns a function that runs a callback in a task of its own, after those that are queued. */
function taskQueue() {
  const { port1, port2 } = new MessageChannel();
  const post = port2.postMessage.bind(port2);
  /** @type {(() => void)[]} */
  const queue = [];
  port1.onmessage = () => queue.shift()?.();
  return (/** @type {() => void} */ callback) => {
    queue.push(callback);
    post(0);
  };
}
