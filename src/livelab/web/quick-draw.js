// Most moves change only where a chart's marks are, and plotly.js takes several frames over any change.
// So those marks are moved in the SVG that it drew. It draws the chart itself again when the hand rests.
const TRACE_PLACES = ["x", "y", "text", "base", "width"];
const SHAPE_PLACES = ["x0", "x1", "y0", "y1"];
const NOTE_PLACES = ["x", "y", "text"];
const BAR_GAP = 3;
// In pixels: what rounding alone can move a mark by.
const HAIR = 0.025;

const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
const apartFrom = (keys, object) => Object.entries(object).map(([key, value]) => (keys.includes(key) ? key : [key, value]));
const box = (x0, y0, x1, y1) => `M${x0},${y0}H${x1}V${y1}H${x0}Z`;
const isPlain = (text) => !/[<&]/.test(text);
// A trace gives a property once for all its marks, or once for each.
const own = (property, index) => (Array.isArray(property) ? property[index] : property);

function write(label, text, attributes) {
  label.textContent = text;
  for (const [name, value] of Object.entries(attributes)) label.setAttribute(name, value);
}

/** Bars that have a colour each can change them in place, unless hatching or the legend shows those colours too. */
const hasOwnFills = ({ type, marker, showlegend }) =>
  type === "bar" && !showlegend && !marker?.pattern && Array.isArray(marker?.color) && marker.color.every((fill) => typeof fill === "string");
const apartFromFills = (trace) => (hasOwnFills(trace) ? { ...trace, marker: apartFrom(["color"], trace.marker) } : trace);

/** All of a figure that a quick draw cannot change. */
function frameOf([data, { shapes, annotations, ...layout }]) {
  // An axis with no range of its own follows the marks.
  const isFixed = (key) => layout[`${key}axis`]?.range || !"xy".includes(key);
  return [
    layout,
    data.map((trace) => apartFrom(TRACE_PLACES.filter(isFixed), apartFromFills(trace))),
    shapes.map((shape) => apartFrom(SHAPE_PLACES, shape)),
    annotations.map((note) => apartFrom(NOTE_PLACES, note)),
  ];
}

/** A path for each stretch of the points between gaps. */
function outlines(points, inSteps) {
  const paths = [""];
  for (const [x, y] of points) {
    const path = paths.pop();
    if (Number.isFinite(x + y)) paths.push(path + (!path ? `M${x},${y}` : inSteps ? `H${x}V${y}` : `L${x},${y}`));
    else paths.push(path, "");
  }
  return paths.filter(Boolean);
}

/** Give each value to one of a row of like nodes, copying or removing nodes to suit. False if there is none to copy. */
function spread(nodes, attribute, values) {
  if (!nodes.length) return !values.length;
  nodes.splice(values.length).forEach((node) => node.remove());
  values.forEach((value, index) => {
    // plotly.js looks for its data on each node when it next draws.
    nodes[index] ??= nodes[0].parentNode.appendChild(Object.assign(nodes[0].cloneNode(), { __data__: nodes[0].__data__ }));
    nodes[index].setAttribute(attribute, value);
  });
  return true;
}

/** Markers that have all gone the same way are shifted as one, which spares the browser laying out each. */
function moveMarkers(cloud, points, earlier) {
  const step = points[0]?.map((at, k) => at - earlier[0]?.[k]);
  const isRigid = points.length === earlier.length && points.every((point, index) => point.every((at, k) => Math.abs(at - earlier[index][k] - step[k]) < HAIR));
  if (step && isRigid && !cloud.hasAttribute("clip-path")) {
    const { e = 0, f = 0 } = cloud.transform.baseVal[0]?.matrix ?? {};
    cloud.setAttribute("transform", `translate(${e + step[0]},${f + step[1]})`);
    return true;
  }
  cloud.removeAttribute("transform");
  return spread([...cloud.children], "transform", points.map((point) => `translate(${point})`));
}

/** Call it before plotly.js draws, since that knows of no shift. */
export const undoShifts = (element) => element.querySelectorAll(".scatterlayer .points").forEach((cloud) => cloud.removeAttribute("transform"));

function moveScatter(group, trace, { xaxis, yaxis }, earlier) {
  const { mode, fill, text, line: { shape = "linear" } = {} } = trace;
  if (!mode || !["linear", "hv"].includes(shape) || (fill && fill !== "toself")) return false;
  const all = (selector) => [...group.querySelectorAll(selector)];
  const pointsOf = ({ x, y }) => x.map((at, index) => [xaxis.d2p(at), yaxis.d2p(y[index])]);
  const points = pointsOf(trace);
  const paths = fill || mode.includes("lines") ? outlines(points, shape === "hv") : [];
  if (mode.includes("lines") && !spread(all(".js-line"), "d", paths)) return false;
  if (fill && !spread(all(".js-fill"), "d", [paths.map((path) => `${path}Z`).join("")])) return false;
  if (!/markers|text/.test(mode)) return true;
  if (!points.flat().every(Number.isFinite)) return false;
  if (mode.includes("markers") && !moveMarkers(group.querySelector(".points"), points, pointsOf(earlier))) return false;
  if (!mode.includes("text")) return true;
  const [labels, texts] = [all(".textpoint text"), points.map((_, index) => own(text, index))];
  if (labels.length !== points.length || !texts.every(isPlain)) return false;
  points.forEach(([x, y], index) => write(labels[index], texts[index], { x, y }));
  return true;
}

function moveBars(group, trace, { xaxis, yaxis, barmode }) {
  const isLying = trace.orientation === "h";
  const [places, sizes, across, along] = isLying ? [trace.y, trace.x, yaxis, xaxis] : [trace.x, trace.y, xaxis, yaxis];
  const bars = [...group.querySelectorAll(".point")];
  if (bars.length !== sizes.length || !["group", "overlay"].includes(barmode)) return false;
  const fills = hasOwnFills(trace) ? trace.marker.color : null;
  return bars.every((bar, index) => {
    // Where plotly.js put the bar's two sides, and the place that it belongs to.
    const { p0, p1, p } = bar.__data__;
    const [middle, half] = [across.d2c(places[index]) + (p0 + p1) / 2 - p, (own(trace.width, index) ?? p1 - p0) / 2];
    const [one, other] = [middle - half, middle + half].map((side) => across.c2p(side));
    const [start, end] = [0, sizes[index]].map((size) => along.d2p(size + (own(trace.base, index) ?? 0)));
    const [label, text] = [bar.querySelector("text"), own(trace.text, index) ?? ""];
    if (!Number.isFinite(one + other + start + end) || Boolean(label) !== Boolean(text)) return false;
    const path = bar.querySelector("path");
    path.setAttribute("d", isLying ? box(start, one, end, other) : box(one, start, other, end));
    if (fills) Object.assign(path.style, { fill: fills[index], fillOpacity: 1 });
    if (!label) return true;
    const [way, size, level] = [Math.sign(end - start) || (isLying ? 1 : -1), parseFloat(label.style.fontSize), (one + other) / 2];
    const at = isLying ? [end + way * BAR_GAP, level + 0.33 * size] : [level, end + way * (BAR_GAP + 0.7 * size) + 0.33 * size];
    write(label, text, { transform: `translate(${at})`, "text-anchor": isLying ? (way > 0 ? "start" : "end") : "middle" });
    return isPlain(text) && trace.textposition === "outside";
  });
}

/** The pixel of a coordinate that is in the axis's units, or is a share of its length. */
function pixel(axis, value, reference = axis._id, toPixel = axis.d2p) {
  if (reference === axis._id) return axis._offset + toPixel(value);
  return reference === `${axis._id} domain` ? axis._offset + axis._length * (axis._id === "x" ? value : 1 - value) : NaN;
}

function moveShape(path, shape, { xaxis, yaxis }) {
  const [x0, x1, y0, y1] = SHAPE_PLACES.map((key) => pixel(key[0] === "x" ? xaxis : yaxis, shape[key], shape[`${key[0]}ref`]));
  const d = { line: `M${x0},${y0}L${x1},${y1}`, rect: box(x0, y0, x1, y1) }[shape.type];
  if (!d || !Number.isFinite(x0 + x1 + y0 + y1)) return false;
  path.setAttribute("d", d);
  return true;
}

const ruler = document.createElement("canvas").getContext("2d");

/** A note is shifted from where plotly.js drew it, as `laid`, with its text centred. */
function moveNote(group, note, laid, { xaxis, yaxis }) {
  const label = group.querySelector("text");
  if (!label || note.showarrow || (note.text !== laid.text && !isPlain(note.text + laid.text))) return false;
  const [across, down] = [xaxis, yaxis].map((axis) => {
    const [now, then] = [note, laid].map((each) => pixel(axis, each[axis._id], each[`${axis._id}ref`], axis.r2p));
    return now - then;
  });
  ruler.font = `${label.style.fontSize} ${label.style.fontFamily}`;
  const growth = ruler.measureText(note.text).width - ruler.measureText(laid.text).width;
  if (!Number.isFinite(across + down)) return false;
  group.setAttribute("transform", `translate(${across + growth * ({ left: 0.5, right: -0.5 }[note.xanchor] ?? 0)},${down})`);
  if (isPlain(note.text)) label.textContent = note.text;
  return true;
}

/**
 * Go from the figure `before` to the figure `after`, each as [data, layout]. `laid` is the last that plotly.js drew.
 * Returns false if that needs a whole redraw.
 */
export function quickDraw(element, laid, before, after) {
  // plotly.js has no public way to ask where it put things. Its version is pinned, and a test compares the two drawings.
  const layout = element._fullLayout;
  if (!layout || differ(frameOf(before), frameOf(after))) return false;
  const groups = [...element.querySelectorAll(".cartesianlayer .trace")];
  const moved = (list, move) => list(after).every((item, index) => !differ(item, list(before)[index]) || move(item, index));
  const moveTrace = (trace, index) => {
    const group = groups.find((each) => each.__data__[0].trace.index === index);
    return group && { scatter: moveScatter, bar: moveBars }[trace.type]?.(group, trace, layout, before[0][index]);
  };
  const shapeAt = (index) => element.querySelector(`.shape-group[data-index="${index}"] path`);
  const noteAt = (index) => element.querySelector(`.annotation[data-index="${index}"]`);
  return (
    moved(([data]) => data, moveTrace) &&
    moved(([, { shapes }]) => shapes, (shape, index) => shapeAt(index) && moveShape(shapeAt(index), shape, layout)) &&
    moved(
      ([, { annotations }]) => annotations,
      (note, index) => noteAt(index) && moveNote(noteAt(index), note, laid[1].annotations[index], layout),
    )
  );
}
