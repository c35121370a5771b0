// A notebook's figures, as an anywidget. Its state is always the whole of every figure, so a view that
// mounts late, or misses a change, still draws the present one.
import { Handles } from "./handles.js";
import { Picture } from "./picture.js";
import { Plot } from "./plot.js";

// Milliseconds without a change, before figures off the screen are drawn, and then before all are sent back.
const REST = 200;
const PICTURE_PAUSE = 600;

const kernelIsGone = () => {};
const isOnScreen = ({ top, bottom }) => bottom >= 0 && top <= innerHeight;
const isDark = () => document.body.matches('[data-jp-theme-light="false"], .vscode-dark, [theme=dark] > *');

/** plotly.js, from the book's site or from a widget that holds its text. It is loaded once for a page. */
async function loadPlotly(model) {
  const library = model.get("library");
  const source = library.startsWith("IPY_MODEL_")
    ? (await model.widget_manager.get_model(library.replace("IPY_MODEL_", ""))).get("value")
    : await new Response((await fetch(library)).body.pipeThrough(new DecompressionStream("gzip"))).text();
  const module = { exports: {} };
  new Function("module", "exports", source)(module, module.exports);
  return module.exports;
}

function render({ model, el }) {
  const plots = [];
  const handles = [];
  // One move is with the kernel at a time, and a newer one replaces one that waits.
  let restTimer, pictureTimer, isAsking, waiting;
  el.classList.add("lab", "lab-figures");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take a handle's arrow keys

  function drag(values) {
    waiting = isAsking ? { ...waiting, ...values } : null;
    if (!isAsking) model.send({ drag: values });
    isAsking = true;
  }

  function hearDragged() {
    isAsking = false;
    if (waiting) drag(waiting);
    else drawSoon();
  }

  function drawSoon() {
    clearTimeout(restTimer);
    restTimer = setTimeout(draw, REST);
    draw((box) => isOnScreen(box.getBoundingClientRect()));
  }

  async function draw(isWanted = () => true) {
    const Plotly = await (globalThis.livelabPlotly ??= loadPlotly(model));
    const figures = JSON.parse(model.get("figures"));
    el.style.gridTemplateColumns = `repeat(${model.get("columns")}, minmax(0, 1fr))`;
    while (plots.length > figures.length) {
      plots.pop().remove();
      handles.pop();
      el.lastElementChild.remove();
    }
    while (plots.length < figures.length) {
      el.insertAdjacentHTML("beforeend", '<div class="chart"><b></b><div class="chart-frame"><div class="chart-box" role="img"></div></div></div>');
      handles.push(new Handles(el.lastElementChild.lastElementChild, drag));
      plots.push(null);
    }
    const dark = isDark() && model.get("dark");
    const onClick = (click) => model.send({ click });
    const drawn = figures.map(async (figure, index) => {
      const [heading, box] = el.children[index].querySelectorAll(":scope > b, .chart-box");
      if (plots[index] && !isWanted(box)) return false;
      if (!(plots[index] instanceof (figure.svg ? Picture : Plot))) {
        plots[index]?.remove();
        plots[index] = figure.svg ? new Picture(box, onClick) : new Plot(Plotly, box, onClick);
      }
      heading.textContent = figure.title;
      box.ariaLabel = figure.description;
      box.style.height = `${figure.height * (figure.svg ? Math.min(1.3, box.clientWidth / figure.width) : 1)}px`;
      const isNew = await plots[index].draw(figure, box.clientWidth, dark);
      const axes = box.clientWidth && plots[index]?.axes(box.clientWidth, box.clientHeight);
      if (axes) handles[index].show(figure.handles ?? [], axes, !isAsking);
      return isNew;
    });
    if (!(await Promise.all(drawn)).includes(true)) return;
    clearTimeout(pictureTimer);
    pictureTimer = setTimeout(() => sendPictures().catch(kernelIsGone), PICTURE_PAUSE);
  }

  // For the still view, which is what a saved notebook shows until it is run again.
  async function sendPictures() {
    const figures = model.get("figures");
    const pictures = await Promise.all(plots.map((plot) => plot.image("png", 1.5)));
    if (figures === model.get("figures") && pictures.every(Boolean)) model.send({ pictures });
  }

  const sizes = new ResizeObserver(() => draw());
  // JupyterLab hides everything for a frame as it changes theme, too briefly for `sizes` to notice.
  const themes = new MutationObserver(() => setTimeout(draw, 200));
  sizes.observe(el);
  themes.observe(document.body, { attributeFilter: ["class", "data-jp-theme-light"] });
  model.on("change:figures", drawSoon);
  model.on("msg:custom", hearDragged);
  return () => {
    [restTimer, pictureTimer].forEach(clearTimeout);
    sizes.disconnect();
    themes.disconnect();
    plots.forEach((plot) => plot.remove());
  };
}

export default { render };
