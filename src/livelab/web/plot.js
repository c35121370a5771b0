// One chart in one box, for the page and the notebook alike.
import { quickDraw, undoShifts } from "./quick-draw.js";
import { themed } from "./theme.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
// In less room than its margins need, plotly.js computes infinite positions.
const MIN_WIDTH = 120;
// Milliseconds without a move, after which the hand has rested.
const REST = 300;

// plotly.js reports a tap twice: as the finger lifts, and at the mouse events that the browser then makes of it.
// It also reports the end of a swipe that the browser took for scrolling.
let touch = null;
addEventListener("pointerdown", ({ pointerType }) => (touch = pointerType === "mouse" ? null : { spent: false }), true);
addEventListener("pointercancel", () => (touch = { spent: true }), true);

function isNewPress() {
  const spent = touch?.spent;
  if (touch) touch.spent = true;
  return !spent;
}

export class Plot {
  #Plotly;
  #box;
  #onClick;
  #element;
  #json;
  #drawn;
  #laid;
  #rest;
  #revision = 0;
  #width;
  #square;

  /** A click on a point that has a key calls `onClick` with it. */
  constructor(Plotly, box, onClick) {
    this.#Plotly = Plotly;
    this.#box = box;
    this.#onClick = onClick;
  }

  /** `dark` gives each colour's dark form, in that theme. Resolves to whether there was anything to do. */
  async draw(figure, width, dark) {
    const json = themed(JSON.stringify([figure.data, figure.layout]), dark);
    const before = width === this.#width && this.#drawn;
    if (width < MIN_WIDTH || (before && json === this.#json)) return false;
    [this.#json, this.#drawn, this.#width] = [json, JSON.parse(json), width];
    clearTimeout(this.#rest);
    if (before && quickDraw(this.#element, this.#laid, before, this.#drawn)) this.#rest = setTimeout(() => this.#lay(), REST);
    else await this.#lay();
    return true;
  }

  /** Have plotly.js draw all of the present figure. */
  async #lay() {
    clearTimeout(this.#rest);
    this.#laid = this.#drawn;
    const [[data, layout], width] = [JSON.parse(this.#json), this.#width];
    // When a square chart's height and ranges change together, Plotly.react keeps the old range.
    const square = layout.yaxis.scaleanchor && [layout.height, width, layout.xaxis.range, layout.yaxis.range].join();
    const isNew = !this.#element || this.#square !== square;
    this.#square = square;
    if (isNew) {
      this.remove();
      this.#box.replaceChildren((this.#element = document.createElement("div")));
    }
    undoShifts(this.#element);
    // A new revision, since plotly.js does not know what a quick draw has moved.
    const drawing = this.#Plotly.react(this.#element, data, { ...layout, width, datarevision: ++this.#revision }, CONFIG);
    if (isNew && this.#onClick) this.#listenForClicks(this.#element);
    await drawing;
  }

  /** For x and for y: the ends, and the way between a coordinate and a share of the box. */
  axes() {
    // plotly.js has no public way to ask where it put its axes.
    const { xaxis, yaxis, width, height } = this.#element?._fullLayout ?? {};
    const axis = (laid, room) => ({
      ends: laid.range.map((end) => laid.r2c(end)),
      share: (at) => (laid._offset + laid.c2p(at)) / room,
      at: (share) => laid.p2c(share * room - laid._offset),
    });
    return xaxis && [axis(xaxis, width), axis(yaxis, height)];
  }

  async image(format, scale) {
    if (this.#laid !== this.#drawn) await this.#lay();
    return this.#element && this.#Plotly.toImage(this.#element, { format, width: null, height: null, scale });
  }

  remove() {
    clearTimeout(this.#rest);
    if (this.#element) this.#Plotly.purge(this.#element);
  }

  #listenForClicks(element) {
    const keyOf = ({ points }) => points[0]?.customdata;
    element.on("plotly_click", (event) => keyOf(event) && isNewPress() && this.#onClick(keyOf(event)));
    element.on("plotly_hover", (event) => element.classList.toggle("clickable", Boolean(keyOf(event))));
    element.on("plotly_unhover", () => element.classList.remove("clickable"));
  }
}
