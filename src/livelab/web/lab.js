import { followAddress, linkTo, writeAddress } from "./address.js";
import { saveChart, showCharts } from "./charts.js";
import { chooserChange, chooserOf } from "./chooser.js";
import { embeddedIn } from "./embedded.js";
import { Exchange } from "./exchange.js";
import { fullScreenToggle } from "./full-screen.js";
import { startMenu } from "./menu.js";
import { patch } from "./patch.js";
import { Player } from "./player.js";
import { pagePython } from "./python.js";
import { holdScene, makeWayForBar } from "./scene.js";
import { Stage } from "./stage.js";
import { StoredMoves } from "./stored-moves.js";
import { guardSliders } from "./touch.js";

const LIVE = "Live: Python is running in your browser.";
// What a move does depends on the last one's result. So that none is made blind, only one waits for Python to start.
const isMove = ({ action }) => action === "press" || action === "click";

export function startLabs(elements) {
  const labs = [...elements].map((element) => new Lab(element)).filter((lab) => lab.start);
  const python = labs.length && pagePython();
  for (const lab of labs) lab.goLive(python);
  followAddress(new Map(labs.map((lab) => [lab.id, (state) => lab.follow(state)])));
  return labs;
}

class Lab {
  #exchange;
  #isLinked = true;
  #python;
  #player;
  #storedMoves;
  #stage;
  #address = {};

  constructor(element) {
    Object.assign(this, { element, id: element.id.replace("lab-", "") }, embeddedIn(element));
    this.#exchange = new Exchange({
      element,
      isLive: () => element.dataset.state === "live",
      unseen: () => this.#stage.unseen,
      ask: (request) => this.#ask(request),
      hear: (frame, news) => this.#onAnswer(frame, news),
      // An older value must not be written over the one that the reader is setting.
      paint: (frame, awaited) => this.#paint(frame, !awaited.some(({ action }) => action === "set" || action === "pick"), !awaited.length),
      fail: (error) => this.#onError(error),
    });
    this.toggleFullScreen = fullScreenToggle(element);
    this.#player = new Player(element, (name) => this.#onPlayStep(name));
    this.#storedMoves = this.moves && new StoredMoves(this.moves);
    holdScene(element);
    makeWayForBar(element);
    guardSliders(element);
    startMenu(this.#part("menu"));
    this.#stage = new Stage(element, (changes) => this.#send({ action: "case", value: changes }), () => this.#follow(this.#address));
    this.#stage.vote = this.#openingVote;
    element.addEventListener("input", ({ target, inputType }) => this.#onInput(target, inputType));
    element.addEventListener("change", ({ target }) => this.#onChange(target));
    element.addEventListener("click", ({ target }) => this.#onPress(target.closest("[data-action]")));
    this.#draw(this.still.figures);
  }

  get #openingVote() {
    return { hide: this.vote !== null, ask: this.vote || undefined };
  }

  /** What Python says about the first of an exercise's needs that the present state does not meet. */
  async unmet(needs) {
    await this.settled();
    return (await this.#ask({ needs, events: [] })).hint;
  }

  settled() {
    return this.#exchange.settled();
  }

  goLive(python) {
    this.#python = python;
    this.#setState("loading", "Loading Python…");
    this.#exchange.run(python.ask({}));
  }

  follow({ "*hide": hide, "*ask": ask, ...state }) {
    this.#address = state;
    this.#send({ action: "address", value: state });
    this.#stage.vote = hide === undefined && ask === undefined ? this.#openingVote : { hide: hide === "true", ask };
    if (this.element.dataset.state !== "loading") return;
    this.element.classList.toggle("waiting", Object.keys(state).length > 0);
    this.#say("status", "Loading Python… the linked case will follow.");
  }

  #part(name) {
    return this.element.querySelector(`.lab-${name}`);
  }

  #say(part, text) {
    if (this.#part(part).textContent !== text) this.#part(part).textContent = text;
  }

  #setState(state, status) {
    if (this.element.dataset.state !== state) this.element.dataset.state = state;
    this.element.classList.toggle("waiting", false);
    this.#say("status", status);
    this.#part("status").classList.toggle("lab-unseen", status === LIVE);
  }

  #onInput(input, inputType) {
    const name = input.dataset.control;
    if (!name || input.matches("select, [type=checkbox]") || chooserOf(input)) return;
    let value = input.value;
    if (input.type === "range") {
      const box = input.parentElement.querySelector("[type=number]");
      if ("log" in input.dataset) value = String(Math.min(box.max, Math.max(box.min, (10 ** value).toPrecision(3))));
      box.value = input.ariaValueText = value;
    } else {
      input.dataset.typed = "yes";
      // A half-typed number is not yet a mistake.
      if (input.type === "number" && !(value && input.validity.valid)) return;
    }
    this.#send({ action: "set", name, value, typing: Boolean(inputType) });
  }

  #onChange(input) {
    const { control, picks } = input.dataset;
    if (chooserOf(input)) this.#onChooser(chooserChange(input));
    else if (picks !== undefined) this.#send({ action: "pick", name: input.name, value: input.value, picked: input.checked });
    else if (input.type === "checkbox") this.#send({ action: "set", name: control, value: String(input.checked) });
    else if (input.matches("select, [type=number], [data-typed]")) this.#send({ action: "set", name: control, value: input.value });
    else if (input.type === "range") this.#onInput(input);
  }

  #onChooser({ event, refusal }) {
    this.#stage.open("data");
    if (event) this.#send(event);
    if (refusal) this.#say("notice", refusal);
  }

  #onPress(button) {
    if (!button) return;
    const { action } = button.dataset;
    const inPage = {
      "all-figures": () => this.#stage.toggleAllFigures(button),
      copy: () => this.#copyLink(button),
      door: () => this.#stage.toggleDoor(button.value),
      figure: () => this.#stage.showFigure(button.value),
      "full-screen": () => this.toggleFullScreen(),
      hide: () => this.#stage.toggleHidden(),
      play: () => this.#play(button.value),
      save: () => saveChart(this.#stage.chart, button.value),
    }[action];
    if (inPage) return inPage();
    if (action === "reset") {
      this.#stage.reset();
      this.#exchange.keepWaiting((event) => ["file", "overrule", "chooser"].includes(event.action));
    }
    const stored = { preset: this.presets[button.value], reset: this.still }[action];
    this.#send({ action, name: chooserOf(button), value: button.value }, stored);
  }

  #play(name) {
    this.element.classList.add("has-played");
    this.#stage.hearChange();
    this.#player.toggle(name);
  }

  async #copyLink(button) {
    this.#player.pause();
    // Only Python can spell a case.
    if (this.#exchange.unanswered.length) {
      if (this.element.dataset.state === "loading") button.textContent = "Waiting for Python…";
      await this.settled();
      button.textContent = "Copy link";
    }
    if (this.element.dataset.state === "failed") return this.#say("notice", "A link needs Python, which could not start.");
    if (this.element.matches(".own-data") || !this.#isLinked) return this.#say("notice", "A link cannot carry your own data, or a case as long as this.");
    const link = linkTo(location.href, this.id, this.#linked);
    try {
      await navigator.clipboard.writeText(link);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy link"), 2000);
    } catch {
      this.#say("notice", `The browser would not copy here. The link is ${link}`);
    }
  }

  #onPlayStep(name) {
    if (this.element.dataset.state === "failed") this.#player.pause();
    else if (!this.#exchange.isWaiting("press")) this.#queue({ action: "press", value: name });
  }

  /** Until the lab is live, `stored` is the frame to show meanwhile, if the page has it. */
  #send(event, stored) {
    this.#player.hear(event);
    this.#stage.hearChange();
    if (this.element.dataset.state === "live") return this.#queue(event);
    const played = this.#storedMoves?.after(event);
    if (played || isMove(event)) this.#exchange.keepWaiting((waiting) => !played && !isMove(waiting));
    if (played ?? stored) this.#paint(played ?? stored, true);
    this.#queue(played ? { action: "address", value: played.address } : event);
    if (this.element.dataset.state !== "loading") return;
    this.element.classList.toggle("waiting", !(played ?? stored));
    this.#say("status", played ?? stored ? "Loading Python…" : `Loading Python… your ${isMove(event) ? "last move" : "changes"} will follow.`);
  }

  #queue(event) {
    if (!this.#python || this.element.dataset.state === "failed") return;
    for (const draft of this.element.querySelectorAll("[data-typed]")) {
      if (draft.dataset.control !== event.name || (draft.type === "number" && !event.typing)) delete draft.dataset.typed;
    }
    // The reader has changed the form, or is about to, so it may no longer be as it was painted.
    this.#part("controls").patchedWith = this.#part("data").patchedWith = null;
    this.#exchange.add(event);
    this.element.dispatchEvent(new Event("labchange"));
  }

  #ask(request) {
    const file = request.events.find((event) => event.file);
    if (file && this.element.dataset.state === "live") this.#setState("live", `Reading ${file.value}…`);
    return this.#python.ask({ id: this.id, lab: this.element.dataset.lab, origin: this.origin, start: this.start, ...request });
  }

  #onAnswer({ notice, address }, { events, isNew, isHurried }) {
    if (events.length) this.#say("notice", notice);
    if (notice) this.#player.pause();
    if (isNew) this.#follow(address, isHurried);
    this.#setState("live", this.#isLinked ? LIVE : "Live, but this case is too long for a link.");
  }

  #follow(address, isHurried) {
    this.#address = address;
    this.#isLinked = writeAddress(this.id, this.#linked, isHurried);
    for (const link of this.element.querySelectorAll("[data-takes-state]")) link.href = linkTo(link.href, this.element.dataset.lab, this.#linked);
  }

  /** What a link holds: the controls, and a vote that the page would not open with. */
  get #linked() {
    const { hide, ask } = this.#stage.vote;
    const isOpening = hide === this.#openingVote.hide && ask === this.#openingVote.ask;
    return isOpening ? this.#address : { ...this.#address, "*hide": hide, ...(ask && { "*ask": ask }) };
  }

  #onError({ message }) {
    this.#player.pause();
    // The name of an exception's class would mean nothing to a reader.
    message = message.replace(/^[\w.]*(Error|Exception): /, "");
    if (this.element.dataset.state === "live" && !this.#python.failed) {
      this.#setState("live", LIVE);
      this.#say("notice", `That did not work, and the lab is as it was: ${message}`);
      return;
    }
    const advice = this.#python.failed ? message : `The lab could not start. ${message}`;
    this.#setState("failed", `A still view. ${advice}`);
    this.#paint(this.still, true);
    this.#part("controls").disabled = true;
  }

  #paint(frame, withControls, isLatest = true) {
    this.#say("sentence", frame.sentence);
    patch(this.#part("results"), frame.values);
    if (withControls) patch(this.#part("controls"), frame.controls);
    if (frame.tables !== null) patch(this.#part("tables"), frame.tables);
    patch(this.#part("data"), frame.data);
    this.#player.mark();
    this.element.classList.toggle("own-data", frame.ownData);
    const drawing = this.#draw(frame.figures, isLatest);
    this.#stage.paint(frame);
    return drawing;
  }

  #draw(figures, isLatest) {
    const onClick = (key) => this.#send({ action: "click", value: key });
    const onDrag = (values) => this.#send({ action: "drag", name: Object.keys(values).join(" "), value: values });
    return showCharts(this.#part("figures"), figures, { onClick, onDrag }, isLatest);
  }
}
