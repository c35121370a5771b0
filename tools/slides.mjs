// Makes each chapter's deck from its finished page, and takes the slides' own lines out of that page.
// docs/slides.md says what goes in a deck.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse } from "node-html-parser";
import { pages, site } from "./rendered.mjs";

const PANELS_ON_A_SLIDE = 2;
const LETTERS_ON_A_SLIDE = 560;

const slide = (kind, title, body) => `<section class="${kind}">${title && `<h2>${title}</h2>`}${body}</section>`;
const chunks = (items, size) => Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
const namesIn = (block, attribute) => (block.rawAttributes[attribute] ?? "").split(" ").filter(Boolean);
const spoken = (element) => parse(element.toString().replace(/<math.*?<\/math>/gs, "")).text;

/** A figure's charts, as one or more groups that each fit a slide. */
function panelsOf(charts) {
  const figures = JSON.parse(charts.querySelector("script").rawText);
  const boxes = charts.querySelectorAll(".chart");
  const panels = figures.map((figure, index) => [figure, boxes[index]]);
  return chunks(panels, PANELS_ON_A_SLIDE).map((group) => {
    const data = JSON.stringify(group.map(([figure]) => figure)).replaceAll("<", "\\u003c");
    const holder = `<div class="charts" style="--columns:${group.length}">`;
    return `${holder}${group.map(([, box]) => box).join("")}<script type="application/json">${data}</script></div>`;
  });
}

/** What a label stands for, without its caption or number. */
function exhibit(main, label) {
  const found = main.querySelector(`#${label}`);
  if (!found) throw new Error(`A slide shows “${label}”, which is not a label in its chapter.`);
  const charts = found.querySelector(".charts");
  if (charts) return panelsOf(charts);
  return [`<div class="exhibit">${found.querySelector("table, img") ?? found.innerHTML}</div>`];
}

function ownSlides(main, block) {
  const exhibits = namesIn(block, "data-show").map((label) => exhibit(main, label));
  const count = Math.max(1, ...exhibits.map((parts) => parts.length));
  return Array.from({ length: count }, (_, index) => {
    const shown = exhibits.map((parts) => parts[index] ?? "").join("");
    return slide(exhibits.length ? "shows" : "words", block.rawAttributes.title ?? "", `${shown}<div class="line">${block.innerHTML}</div>`);
  });
}

const stepsOf = (lab) => lab.querySelectorAll(".lab-step").map((step, index) => ({ lab, step, index, name: step.rawAttributes["data-name"] }));

function prediction({ lab, step, index }, number) {
  const choices = step.querySelectorAll(".lab-guess button");
  const right = choices.findIndex((choice) => choice.hasAttribute("data-right"));
  const answer = `${right < 0 ? "" : `${String.fromCharCode(65 + right)}: `}${step.rawAttributes["data-answer"]}`;
  const body = `<p class="asked">${step.querySelector(".lab-asked").innerHTML}</p>
    ${choices.length ? `<ol type="A">${choices.map((choice) => `<li>${choice.innerHTML}</li>`).join("")}</ol>` : "<p>Write down a guess.</p>"}
    <p class="answer fragment"><b>${answer}.</b> ${step.querySelector(".lab-finding").innerHTML}</p>
    <button type="button" data-asks="${lab.id}" value="${index}">Try it in the lab</button>`;
  return slide("prediction", `Predict ${number}`, body);
}

/** A prediction follows the slide that asks it, or else its lab. */
function middleOf(main) {
  const parts = main.querySelectorAll(".slide, [data-lab]").filter((part) => !part.closest("#exercises"));
  const steps = parts.flatMap(stepsOf);
  const placed = parts.flatMap((part) => namesIn(part, "data-ask"));
  const named = (name) => {
    const found = steps.find((step) => step.name === name);
    if (!found) throw new Error(`A slide asks “${name}”, which is not a prediction of a lab in its chapter.`);
    return found;
  };
  let count = 0;
  return parts.flatMap((part) => {
    const isLab = part.hasAttribute("data-lab");
    const asked = isLab ? stepsOf(part).filter(({ name }) => !placed.includes(name)) : namesIn(part, "data-ask").map(named);
    return [...(isLab ? [slide("live", "", part)] : ownSlides(main, part)), ...asked.map((step) => prediction(step, ++count))];
  });
}

function summary(main) {
  const points = main.querySelectorAll("#summary > ul > li");
  const count = Math.ceil(points.reduce((total, point) => total + spoken(point).length, 0) / LETTERS_ON_A_SLIDE);
  return chunks(points, Math.ceil(points.length / count) || 1).map((some) => slide("summary", "Summary", `<ul>${some.join("")}</ul>`));
}

function slidesOf(html, name) {
  const main = html.querySelector("main");
  const [number, title] = [".chapter-number", ".chapter-title"].map((part) => html.querySelector(`h1.title ${part}`)?.innerHTML ?? "");
  const opening = `<p>Chapter ${number}</p><h1>${title}</h1><p><a href="${name}">Deciding with Bayes</a></p>`;
  const goals = main.querySelectorAll(".goals > ul").map((list) => slide("goals", "After this lecture you can", list));
  return { title, slides: [slide("opening", "", opening), ...goals, ...middleOf(main), ...summary(main)] };
}

function deckOf(html, name) {
  const { title, slides } = slidesOf(html, name);
  // The deck's folder is beside the chapter's.
  const moved = slides.join("\n").replace(/ (href|src)="(?![a-z]+:|\/|\.\.\/)(#?)/g, (_, key, hash) => ` ${key}="../chapters/${hash && `${name}#`}`);
  const head = html.querySelectorAll('head [href*="/livelab/"], head [src*="/livelab"], head link[href*="runtime/book-"]').join("\n");
  const fields = { title, head, slides: moved };
  return readFileSync(".cache/deck.html", "utf8").replace(/\$(title|head|slides)/g, (_, field) => fields[field]);
}

for (const page of pages.filter((file) => basename(dirname(file)) === "chapters")) {
  let text = readFileSync(page, "utf8");
  const html = parse(text, { blockTextElements: { script: true, style: true, pre: true } });
  mkdirSync(join(site, "slides"), { recursive: true });
  writeFileSync(join(site, "slides", basename(page)), deckOf(html, basename(page)));
  for (const { range } of html.querySelectorAll("main .slide").reverse()) text = text.slice(0, range[0]) + text.slice(range[1]);
  writeFileSync(page, text);
}
