/** The data that Python put inside an element at render time. */
export const embeddedIn = (element) => JSON.parse(element.querySelector(":scope > script").textContent);

// RUNTIME is filled in by the build: the runtime's file names, and each colour's dark form.
export const runtime = RUNTIME;

// Quarto gives each script a folder of its own, side by side.
const folder = new URL("../livelab/", document.currentScript.src);
export const runtimeUrl = (file) => new URL(file, folder).href;
