// The page host's entry point. It carries values to Python and paints what comes back: it knows no lab.
import { prepareCharts, showCharts } from "./charts.js";
import { startCodeExercise, startNumericExercise, startPractice } from "./exercises.js";
import { startLabExercise } from "./lab-exercise.js";
import { startLabs } from "./lab.js";
import { embeddedIn } from "./embedded.js";
import { pagePython } from "./python.js";
import { fitToSlide } from "./slides.js";

document.querySelectorAll(".reveal [data-lab]").forEach(fitToSlide);
const labs = startLabs(document.querySelectorAll("[data-lab]"));
for (const holder of document.querySelectorAll(".charts")) showCharts(holder, embeddedIn(holder));
document.querySelectorAll("[data-exercise=numeric]").forEach(startNumericExercise);
for (const problem of document.querySelectorAll(".problem")) startPractice(problem, pagePython);
document.querySelectorAll("[data-exercise=code]").forEach(startCodeExercise);
for (const exercise of document.querySelectorAll("[data-exercise=lab]")) startLabExercise(exercise, labs);
// It would take half a second from Python's start, so it waits for that, though not for long.
const patience = new Promise((resolve) => setTimeout(resolve, 4000));
Promise.race([Promise.all(labs.map((lab) => lab.settled())), patience]).then(prepareCharts);
