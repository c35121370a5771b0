// Drawing figures: only near the viewport, in the theme's colours, at the size that the style sheet gives.
import morphdom from "morphdom";
import { scriptUrl } from "./download.js";
import { runtime, runtimeUrl } from "./embedded.js";
import { Handles } from "./handles.js";
import { Picture } from "./picture.js";
import { Plot } from "./plot.js";
import { offerSaving, save } from "./saving.js";

// A chart wider than this is drawn at this width and enlarged, text and all, as far as its height allows.
const NATURAL_WIDTH = 560;

const charts = new Map();
let plotly;

async function fetchPlotly() {
  // A page opened from a disk may run a script beside it, but not read a file to unpack it.
  const src = location.protocol === "file:" ? runtimeUrl(runtime.plainPlotly) : await scriptUrl(runtimeUrl(runtime.plotly));
  await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  return window.Plotly;
}

// If it does not come, the descriptions stay in place of the charts.
const loadPlotly = () => (plotly ??= fetchPlotly().catch(() => null));
const morph = (present, next) => morphdom(present, next, { onBeforeElUpdated: (one, other) => !one.isEqualNode(other) });
const isDark = () => document.body.classList.contains("quarto-dark");

async function draw(box) {
  const Plotly = charts.get(box)?.figure.svg ? null : await loadPlotly();
  const chart = charts.get(box);
  if (!chart || !(Plotly || chart.figure.svg)) return;
  // Asking for the size lays the page out, so it is kept until it may have changed.
  const [width, height, least] = (chart.size ??= [box.clientWidth, box.clientHeight, Number(getComputedStyle(box).getPropertyValue("--least-scale"))]);
  if (!height) return forgetSize(box);
  const { figure, listener, isLatest } = chart;
  if (!figure.svg && !(chart.plot instanceof Plot)) {
    chart.plot?.remove();
    chart.plot = new Plot(Plotly, box, listener?.onClick);
  }
  const fitting = Math.min(height / figure.height, figure.svg ? width / figure.width : Math.max(1, width / NATURAL_WIDTH));
  // A deck sets --least-scale, so that a chart's text can be read from the back of a hall.
  const scale = figure.svg ? fitting : Math.max(fitting, least);
  if (scale !== chart.scale) box.parentElement.style.setProperty("--scale", (chart.scale = scale));
  // As a share of the box, a picture's text would be laid out again each time that the sentence changed.
  for (const [side, length] of Object.entries({ width, height })) box.style.setProperty(`--box-${side}`, `${length}px`);
  const layout = figure.layout && { ...figure.layout, height: Math.round(height / scale) };
  await chart.plot.draw({ ...figure, layout }, Math.round(width / scale), isDark() && runtime.dark);
  if (!figure.handles?.length && !chart.handles) return;
  const axes = chart.plot.axes(width, height);
  if (axes) (chart.handles ??= new Handles(box.parentElement, listener.onDrag)).show(figure.handles, axes, isLatest);
}

function forgetSize(box) {
  if (charts.has(box)) charts.get(box).size = null;
}

const drawIfNear = (box) => charts.get(box)?.near && draw(box);
const resizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    forgetSize(target);
    drawIfNear(target);
  }
});
const approaches = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (charts.has(target)) charts.get(target).near = isIntersecting;
      drawIfNear(target);
    }
  },
  { rootMargin: "200px" },
);
new MutationObserver(() => [...charts.keys()].forEach(drawIfNear)).observe(document.body, {
  attributeFilter: ["class"],
});
addEventListener("beforeprint", () => {
  for (const box of charts.keys()) {
    forgetSize(box);
    draw(box);
  }
});

function forget(element) {
  const box = element.querySelector(".chart-box");
  charts.get(box)?.plot?.remove();
  charts.delete(box);
  resizes.unobserve(box);
  approaches.unobserve(box);
  element.remove();
}

function show(element, figure, listener, isLatest) {
  // One that is out of sight is left out of a drag's frames.
  if (!figure.height) return;
  const box = element.querySelector(".chart-box");
  if (!charts.has(box)) {
    charts.set(box, { listener });
    resizes.observe(box);
    approaches.observe(box);
    offerSaving(element, (format) => saveChart(element, format));
  }
  const chart = charts.get(box);
  if (chart.figure?.height !== figure.height || chart.figure?.width !== figure.width) forgetSize(box);
  Object.assign(chart, { figure, isLatest });
  // A picture is in the page before it is drawn here, so it must hear a tap from the start.
  if (figure.svg && !(chart.plot instanceof Picture)) {
    chart.plot?.remove();
    chart.plot = new Picture(box, listener?.onClick, morph);
  }
  const title = element.querySelector(".chart-title");
  if (title.textContent !== figure.title) title.textContent = figure.title;
  box.ariaLabel = figure.description;
  box.toggleAttribute("data-picture", Boolean(figure.svg));
  element.style.setProperty("--height", figure.height);
  element.style.setProperty("--width", figure.width ?? "initial");
  box.querySelector(":scope > p")?.replaceChildren(figure.description);
  return drawIfNear(box);
}

/** plotly.js comes when a chart is first near. This has it ready sooner, if the page has any chart. */
export function prepareCharts() {
  if ([...charts.values()].some(({ figure }) => !figure.svg)) loadPlotly();
}

/** Download a figure as it is on the screen. */
export async function saveChart(element, format) {
  const box = element?.querySelector(".chart-box");
  if (!box) return;
  await draw(box);
  const url = await charts.get(box).plot?.image("svg", 1);
  if (url) await save(element, decodeURIComponent(url.slice(url.indexOf(",") + 1)), format);
}

/** Make `holder` show these figures. `listener` has `onClick`, for a key, and `onDrag`, for sliders' values. */
export function showCharts(holder, figures, listener, isLatest = true) {
  const elements = holder.querySelectorAll(":scope > .chart");
  [...elements].slice(figures.length).forEach(forget);
  return Promise.all(figures.map((figure, index) => show(elements[index] ?? addChart(holder), figure, listener, isLatest)));
}

function addChart(holder) {
  holder.insertAdjacentHTML(
    "beforeend",
    '<div class="chart"><p class="chart-title"></p><div class="chart-frame"><div class="chart-box" role="img"><p></p></div></div></div>',
  );
  return holder.lastElementChild;
}
