import { runtime, runtimeUrl } from "./embedded.js";
import { download } from "./download.js";
import { canKeepWorkers, KeptWorker } from "./kept-worker.js";
import { TOO_OLD, whyNoPython } from "./no-python.js";

// A page's own source may change anything or loop for ever, so it gets a Python that ends with the page.
const runsOwnSource = () => document.querySelector("[data-lab][data-own-source]");

/** The Python of a page's labs and practice questions. It starts when first asked for, and again if it failed. */
export function pagePython() {
  const kept = canKeepWorkers() && !runsOwnSource();
  // On the window, since early.js is a script of its own. It may have run before the labs were there to be seen.
  const started = window.livelabPython;
  if (!started || started.failed || (started.isKept && !kept)) window.livelabPython = new Python({ kept });
  return window.livelabPython;
}

/** Python in a worker. Requests are answered in order. One that is `kept` may come from the last page, and go to the next. */
export class Python {
  #worker;
  #waiting = [];
  #failure;
  // Until it has raised an error, or held a reader's data.
  #isClean = true;

  constructor({ kept = false } = {}) {
    if (location.protocol === "file:") {
      this.#failure = new Error(
        "Browsers do not start Python in a page opened as a file. Run “make serve”, or put the book on a web server.",
      );
      return;
    }
    const url = runtimeUrl(runtime.worker);
    const isFit = () => this.#isClean && !this.failed && !this.#waiting.length;
    this.#worker = kept ? new KeptWorker(url, isFit) : new Worker(url, { type: "module" });
    // The event does not say whether the script failed to come, or came and could not be run.
    this.#worker.onerror = ({ message }) =>
      download(url)
        .then(() => (message && !/(Reference|Syntax)Error/.test(message) ? whyNoPython({ message }) : TOO_OLD), whyNoPython)
        .then((reason) => this.stop(reason));
    this.#worker.onmessage = ({ data }) => {
      const answer = data.answer && JSON.parse(data.answer);
      if (data.error || answer?.ownData) this.#isClean = false;
      if (data.failure) this.stop(data.failure);
      else if (data.error) this.#waiting.shift()?.reject(new Error(data.error));
      else this.#waiting.shift()?.resolve(answer);
    };
  }

  get isKept() {
    return this.#worker instanceof KeptWorker;
  }

  get failed() {
    return Boolean(this.#failure);
  }

  ask(request) {
    if (this.#failure) return Promise.reject(this.#failure);
    if (request.events?.some((event) => event.file)) this.#isClean = false;
    this.#worker.postMessage(request);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  stop(reason) {
    this.#worker?.terminate();
    this.#failure = new Error(reason);
    for (const { reject } of this.#waiting.splice(0)) reject(this.#failure);
  }
}
