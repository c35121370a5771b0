// The browser's side of hosts.py, for a lab in a page or in a notebook.
const words = (lab) => [...lab.querySelectorAll(".lab-sentence, .lab-values")].map((part) => part.textContent).join();

/** Milliseconds from `start` until the lab's words have changed and the screen has been painted. */
async function untilShown(lab, start) {
  const before = words(lab);
  const changed = new Promise((resolve, reject) => {
    const watcher = new MutationObserver(() => words(lab) !== before && resolve(watcher.disconnect()));
    watcher.observe(lab, { subtree: true, childList: true, characterData: true });
    setTimeout(() => reject(new Error(`Nothing changed: ${lab.querySelector(".lab-notice")?.textContent}`)), 60_000);
  });
  const began = await start();
  await changed;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}

function inputOf(lab, label) {
  const name = [...lab.querySelectorAll("label, label > span, .lab-label")].find((each) => each.textContent.trim() === label);
  return name.closest("label:has(input, select), .widget-vbox").querySelector("input, select");
}

function set(input, value) {
  if (input.type === "checkbox") return input.click();
  if (input.options) input.selectedIndex = [...input.options].findIndex(({ text }) => text.replaceAll("\u00a0", " ") === value);
  else input.value = value;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

window.timeFile = (lab) => untilShown(lab, () => new Promise((resolve) => lab.addEventListener("input", () => resolve(performance.now()), true)));

window.timeChanges = async (lab, changes) => {
  const times = [];
  for (const [label, value] of changes) {
    await new Promise((resolve) => setTimeout(resolve, 150));
    const input = inputOf(lab, label);
    times.push(await untilShown(lab, () => [performance.now(), set(input, value)][0]));
  }
  return times;
};
