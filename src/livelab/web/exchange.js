// The traffic between one lab and Python. What the reader did goes out, and frames come back and wait for the screen.
// Python works on the next frame while this one is painted.

// Milliseconds. A control that is changed again sooner than this is being dragged or played.
const HURRY = 100;
// While a drag's answers come sooner than this, Python is given its next request before it has answered the last.
const BRISK = 50;

const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));

export class Exchange {
  #lab;
  #waiting = [];
  #sent = [];
  // Each frame with the events that it answers.
  #unpainted = [];
  #painting;
  #running;
  #wake;
  #last = {};

  /**
   * `lab` has `isLive()`, `unseen()`, `ask(request)`, `hear(frame, news)`, `paint(frame, awaited)` and `fail(error)`.
   * Its `element` is busy until the last event's frame has been painted.
   */
  constructor(lab) {
    this.#lab = lab;
  }

  /** The events that have no frame yet. */
  get unanswered() {
    return [...this.#sent, ...this.#waiting];
  }

  isWaiting(action) {
    return this.#waiting.some((event) => event.action === action);
  }

  keepWaiting(isKept) {
    this.#waiting = this.#waiting.filter(isKept);
  }

  async settled() {
    while (this.#running) await this.#running;
  }

  add(event) {
    // The newest value wins, so a drag never queues.
    const last = this.#waiting.at(-1);
    if (["set", "drag"].includes(event.action) && last?.action === event.action && last.name === event.name) this.#waiting.pop();
    this.#waiting.push(event);
    this.run();
  }

  /** Until Python is `ready`, events gather here, where a later one can still replace them. */
  run(ready) {
    this.#wake?.();
    this.#running ??= this.#untilRest(ready);
  }

  async #untilRest(ready) {
    const rounds = [];
    try {
      if (ready) await ready;
      do {
        rounds.push(this.#round());
        while (rounds.length > (this.#last.isBrisk ? 1 : 0)) await rounds.shift();
        if (!this.#waiting.length) await Promise.race([this.#rest(rounds[0]), new Promise((resolve) => (this.#wake = resolve))]);
      } while (this.#waiting.length || this.#last.isHurried);
    } catch (error) {
      await Promise.allSettled(rounds);
      [this.#waiting, this.#sent, this.#last] = [[], [], {}];
      this.#lab.fail(error);
    }
    this.#running = null;
    this.#lab.element.removeAttribute("aria-busy");
  }

  async #rest(round) {
    await round;
    await (this.#last.isHurried ? sleep(HURRY) : this.#painting);
  }

  /** A hurried frame leaves out what is not in sight. So a round without events follows, when the hand rests. */
  async #round() {
    const [events, wasLive, start] = [this.#waiting.splice(0), this.#lab.isLive(), performance.now()];
    const doing = events.map(({ action, name }) => `${action} ${name}`).at(-1);
    const isHurried = wasLive && Boolean(doing) && doing === this.#last.doing && start < this.#last.end + HURRY;
    this.#sent.push(...events);
    this.#lab.element.ariaBusy = "true";
    const frame = await this.#lab.ask({ events, unseen: isHurried ? this.#lab.unseen() : [] });
    const end = performance.now();
    this.#sent.splice(0, events.length);
    this.#last = { doing, end, isHurried, isBrisk: isHurried && end < start + BRISK };
    if (frame.failure) throw new Error(frame.failure);
    // Before it is live, a lab shows no frame older than what the reader has already asked for.
    if (!wasLive && this.#waiting.length && !frame.notice) return;
    const isNew = wasLive || events.length > 0;
    if (isNew) this.#paintSoon({ frame, events });
    if (isNew && !wasLive) await this.#painting;
    this.#lab.hear(frame, { events, isNew, isHurried });
  }

  /** Two answers may come within one frame of the screen. Showing both in turn keeps the motion even. */
  #paintSoon(answer) {
    const isIdle = !this.#unpainted.length;
    this.#unpainted = [...this.#unpainted.slice(-1), answer];
    if (isIdle) this.#painting = this.#paintInTurn();
  }

  async #paintInTurn() {
    let drawing;
    do {
      await new Promise(requestAnimationFrame);
      const { frame } = this.#unpainted.shift();
      drawing = this.#lab.paint(frame, [...this.#unpainted.flatMap(({ events }) => events), ...this.unanswered]);
    } while (this.#unpainted.length);
    await drawing;
  }
}
