// What is in sight of a lab: which figure, which of the parts behind doors, and whether a question hides the results.
import { patch } from "./patch.js";
import { startSteps } from "./steps.js";

export class Stage {
  #lab;
  #steps;
  #onVote;
  #figure;
  #open = new Set();

  /** `showCase` is given the controls that an experiment sets. `onVote` hears when `vote` may have changed. */
  constructor(lab, showCase, onVote) {
    this.#lab = lab;
    this.#onVote = onVote;
    const reveal = (changes, figure) => {
      showCase(changes);
      this.#reveal(figure);
    };
    if (this.#room("steps")) this.#steps = startSteps(this.#room("steps"), reveal, () => this.#ask());
    this.#markFigure();
  }

  /** Whether the results are hidden, and the name of the question that is being asked. */
  get vote() {
    return { hide: this.#lab.matches(".results-hidden"), ask: this.#lab.matches(".asking") ? this.#steps.name() : undefined };
  }

  set vote({ hide, ask }) {
    this.#setHidden(hide);
    this.#setOpen("steps", Boolean(ask && this.#steps));
    this.#steps?.ask(ask);
    this.#lab.classList.toggle("asking", this.#open.has("steps"));
  }

  get chart() {
    return this.#lab.querySelector(".lab-figures > .onstage");
  }

  /** The parts that a frame may leave out for now: the tables, and figures by their places. */
  get unseen() {
    const charts = this.#lab.matches(".all-figures") ? [] : [...this.#lab.querySelector(".lab-figures").children];
    const offstage = charts.flatMap((chart, place) => (chart === this.chart ? [] : [place]));
    return this.#open.has("working") ? offstage : ["tables", ...offstage];
  }

  /** Call it once the frame's figures are in the page. */
  paint({ tabs, doors }) {
    patch(this.#lab.querySelector(".lab-tabs"), tabs);
    this.#markFigure();
    for (const [name, label] of Object.entries(doors)) {
      const door = this.#door(name);
      if (label !== null && door.textContent !== label) Object.assign(door, { textContent: label, hidden: !label });
    }
  }

  showFigure(name) {
    this.#figure = name;
    this.#markFigure();
  }

  toggleAllFigures(button) {
    button.textContent = this.#lab.classList.toggle("all-figures") ? "One figure at a time" : "All figures at once";
  }

  toggleHidden() {
    if (this.vote.hide) {
      this.#lab.classList.remove("asking");
      this.#setHidden(false);
    } else this.vote = { hide: true, ask: this.#open.has("steps") && this.#steps.name() };
    this.#onVote();
  }

  toggleDoor(name) {
    const opens = !this.#open.has(name);
    if (name === "steps") {
      this.vote = { hide: this.vote.hide, ask: opens && this.#steps.name() };
      this.#onVote();
    } else this.#setOpen(name, opens);
    if (!opens) return;
    this.#room(name).focus({ preventScroll: true });
    this.#room(name).scrollIntoView({ block: "nearest" });
  }

  open(name) {
    this.#setOpen(name, true);
  }

  /** A reader who changes the lab wants to see what happens. Results that were hidden on purpose stay so. */
  hearChange() {
    if (this.#lab.matches(".asking:not(.results-hidden)")) this.#lab.classList.remove("asking");
  }

  reset() {
    this.#steps?.reset();
    this.vote = { hide: this.vote.hide };
    this.showFigure();
    this.#onVote();
  }

  #door(name) {
    return this.#lab.querySelector(`.lab-doors > [value=${name}]`);
  }

  #room(name) {
    return this.#lab.querySelector(`[data-room=${name}]`);
  }

  #setOpen(name, isOpen) {
    isOpen ? this.#open.add(name) : this.#open.delete(name);
    this.#door(name).ariaExpanded = isOpen;
    this.#lab.dataset.open = [...this.#open].join(" ");
  }

  #setHidden(hidden) {
    this.#lab.classList.toggle("results-hidden", hidden);
    this.#lab.querySelector(".lab-menu [data-action=hide]").textContent = hidden ? "Show results" : "Hide results";
  }

  #ask() {
    this.#lab.classList.add("asking");
    this.#room("steps").scrollIntoView({ block: "nearest" });
    this.#onVote();
  }

  #reveal(figure) {
    const isWorking = figure && figure === this.#door("working").textContent;
    this.#lab.classList.remove("asking");
    this.#setHidden(false);
    this.showFigure(figure);
    if (isWorking) this.open("working");
    this.#lab.classList.toggle("explains-working", isWorking);
    this.#onVote();
    // Once the scene has been measured again.
    requestAnimationFrame(() => requestAnimationFrame(() => this.#room("steps").scrollIntoView({ block: "nearest" })));
  }

  #markFigure() {
    const tabs = [...this.#lab.querySelector(".lab-tabs").children];
    const shown = Math.max(0, tabs.findIndex(({ value }) => value === this.#figure));
    tabs.forEach((tab, index) => tab.ariaPressed === String(index === shown) || (tab.ariaPressed = index === shown));
    const charts = this.#lab.querySelector(".lab-figures").children;
    [...charts].forEach((chart, index) => chart.classList.toggle("onstage", index === shown));
  }
}
