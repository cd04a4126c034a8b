// The page's clock. It stands still until clock.go moves it, and then runs what is due in order.

/** @typedef {{due: number, run: () => void, every: number, frame: boolean}} Timer */

class Clock {
  /** Milliseconds since the page started. */
  elapsed = 0;
  /** Counts the timers that have run. */
  ticks = 0;
  /** Whether a timer is running now. */
  ticking = false;
  /** Whether the page has a way to hear that an animation has ended. */
  animated = false;
  /** @type {Map<number, Timer>} */
  #timers = new Map();
  #lastID = 0;
  #frameLength = 1000 / 60;
  /** Real work that the page waits for, each with the time that the clock may not pass meanwhile. @type {Set<{at: number}>} */
  #waits = new Set();
  /** The earliest wait that has ended, and that no step has told of yet. */
  #ended = Infinity;
  #wake = () => {};
  soon = taskQueue();
  /** Set when a timer has cleared a canvas. The next then follows in the same task: see overdraw.js. */
  cleared = false;
  #atOnce = sharedTask(16);

  /** @type {(delay: number, run: () => void, every?: number) => number} */
  after(delay, run, every = 0) {
    this.#timers.set(++this.#lastID, { due: this.elapsed + delay, run, every, frame: false });
    return this.#lastID;
  }

  /** @param {() => void} run */
  atNextFrame(run) {
    const due = (Math.floor(this.elapsed / this.#frameLength + 1e-6) + 1) * this.#frameLength;
    this.#timers.set(++this.#lastID, { due, run, every: 0, frame: true });
    return this.#lastID;
  }

  /** Whether the page has asked for another frame. */
  awaitsFrame() {
    return [...this.#timers.values()].some((timer) => timer.frame);
  }

  /** @param {unknown} id */
  cancel(id) {
    this.#timers.delete(Number(id));
  }

  /**
   * Returns a function that holds the clock for a kind of real work, until the function that it returns
   * is called. Work that follows other work counts as later, so that a chain without end runs out of time.
   * @param {number} cost milliseconds from one link of a chain to the next
   */
  holder(cost) {
    let chain = 0;
    return () => {
      const wait = { at: Math.max(this.elapsed, chain) };
      this.#waits.add(wait);
      return () => {
        if (!this.#waits.delete(wait)) return;
        chain = Math.max(chain, wait.at + cost);
        this.#ended = Math.min(this.#ended, wait.at);
        this.#wake();
      };
    };
  }

  /**
   * Sets the clock to `now` and runs what is due by `until`. It returns early after a while of real time,
   * which shows as a `next` that is not past `until`.
   * @param {{now: number, until: number, pace: number, frameLength: number}} options with a pace, costly work repeats no more often than that
   */
  async step({ now, until, pace, frameLength }) {
    this.#frameLength = frameLength || this.#frameLength;
    const deadline = realNow() + 250;
    const ticks = this.ticks;
    this.elapsed = Math.max(this.elapsed, now);
    for (;;) {
      const queue = this.cleared ? this.#atOnce : this.soon;
      this.cleared = false;
      await new RealPromise((resolve) => queue(() => resolve(0)));
      let [held, due, first] = [Infinity, Infinity, 0];
      for (const wait of this.#waits) held = Math.min(held, wait.at);
      for (const [id, timer] of this.#timers) {
        if (timer.due < due) [due, first] = [timer.due, id];
      }
      const next = Math.min(held, due);
      if (next > until || realNow() > deadline) {
        const active = this.ticks > ticks || this.#ended <= until;
        if (this.#ended <= until) this.#ended = Infinity;
        // Work that ended ahead of the clock may have started more, such as a message that is on its way to a worker.
        const soonest = Math.min(next, this.#ended);
        return { now: this.elapsed, next: soonest < Infinity ? soonest : null, active, pending: soonest < Infinity, animated: this.animated };
      }
      if (due < held) {
        this.#tick(first, pace);
        continue;
      }
      await new RealPromise((resolve) => {
        this.#wake = () => resolve(0);
        realTimeout(resolve, 50);
      });
    }
  }

  /** @type {(id: number, pace: number) => void} */
  #tick(id, pace) {
    const timer = /** @type {Timer} */ (this.#timers.get(id));
    const [lastID, began] = [this.#lastID, realNow()];
    this.elapsed = Math.max(this.elapsed, timer.due);
    if (timer.every) timer.due = this.elapsed + timer.every;
    else this.#timers.delete(id);
    this.ticks++;
    this.ticking = true;
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
    this.ticking = false;
    if (!pace || (!timer.frame && realNow() - began < 2)) return;
    // As a browser that cannot keep up does, drop frames.
    for (const [otherID, other] of this.#timers) {
      if (otherID === id || otherID > lastID) other.due = Math.max(other.due, this.elapsed + pace);
    }
  }
}
