// Keeps a lab's question, sentence and main figure in sight, and holding still, while its controls are used.

export function holdScene(lab) {
  const [scene, sentence] = ["scene", "sentence"].map((part) => lab.querySelector(`.lab-${part}`));
  let width;
  const measure = () => {
    if (!scene.offsetHeight) return;
    // The sentence keeps the most room that it has needed, so that a shorter one moves nothing under the hand.
    if (width !== sentence.clientWidth) sentence.style.minHeight = "";
    width = sentence.clientWidth;
    sentence.style.minHeight = `${Math.round(sentence.clientHeight / parseFloat(getComputedStyle(sentence).lineHeight))}lh`;
    lab.style.setProperty("--scene", `${scene.offsetHeight}px`);
    lab.classList.toggle("tall-scene", scene.offsetHeight > 0.75 * innerHeight);
  };
  // What it needed in a stand-in font does not count.
  document.fonts.addEventListener("loadingdone", () => {
    width = null;
    measure();
  });
  const sizes = new ResizeObserver(() => requestAnimationFrame(measure));
  // A scene that fills the screen keeps its size when the sentence grows.
  for (const part of [scene, sentence]) sizes.observe(part);
}

/** Quarto's bar comes and goes over the top of the page. A variable on the body would restyle all of that. */
export function makeWayForBar(lab) {
  const bar = document.querySelector("#quarto-header");
  if (bar) new ResizeObserver(() => lab.style.setProperty("--bar-height", `${bar.offsetHeight}px`)).observe(bar);
}
