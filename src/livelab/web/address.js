// The labs' states in the address, as #anchor?lab.control=value. No browser sends that part to a server.
// See docs/links.md.
const MAX_LENGTH = 60000;
// Safari refuses more than about three changes of address a second.
const PAUSE = 350;
// Each change costs the screen a frame, so a drag has fewer still.
const PAUSE_IN_A_DRAG = 2000;

/** Each lab's present state, by its name in the page. */
const states = new Map();
const followers = new Map();
let anchor = "";
// Entries of the history that were reached from one link share a visit. Back within it leaves the labs alone.
let visit;
let timer;
let written = 0;

const labOf = (key) => key.split(".")[0];

/** Take the labs' states out of a URL, from the query (format 1) and from the fragment. */
function takeStates(url) {
  const [fragment, ...rest] = url.hash.slice(1).split("?");
  const found = new Map();
  for (const [key, value] of [...url.searchParams, ...new URLSearchParams(rest.join("?"))]) {
    const lab = labOf(key);
    if (!followers.has(lab) || key === lab) continue;
    found.set(lab, { ...found.get(lab), [key.slice(lab.length + 1)]: value });
    url.searchParams.delete(key);
  }
  url.hash = fragment;
  return found;
}

function spelt(lab, state) {
  return String(new URLSearchParams(Object.entries(state).map(([name, value]) => [`${lab}.${name}`, value])));
}

function write() {
  clearTimeout(timer);
  written = performance.now();
  const url = new URL(location.href);
  takeStates(url);
  const query = [...states].map(([lab, state]) => spelt(lab, state)).filter(Boolean).join("&");
  url.hash = query ? `${anchor}?${query}` : anchor;
  history.replaceState({ ...history.state, visit }, "", url);
  timer = undefined;
}

/** The page has loaded, or its fragment has changed: by an anchor, a pasted link, Back or Forward. */
function arrive() {
  const url = new URL(location.href);
  const linked = takeStates(url);
  const earlier = history.state?.visit;
  anchor = url.hash.slice(1);
  if (!visit || (earlier ? earlier !== visit : linked.size)) {
    visit = earlier ?? Math.random();
    for (const [lab, follow] of followers) {
      const state = linked.get(lab) ?? (earlier && {});
      if (!state || spelt(lab, state) === spelt(lab, states.get(lab) ?? {})) continue;
      states.set(lab, state);
      follow(state);
    }
  }
  write();
  // The browser finds no anchor in a fragment that has states in it. On a return it restores the place itself.
  if (linked.size && !earlier) {
    const named = [...document.querySelectorAll("[id]")].find(({ id }) => new URL(`#${id}`, url).hash === url.hash);
    (named ?? document.getElementById(`lab-${[...linked.keys()][0]}`)).scrollIntoView({ behavior: "instant" });
  }
}

const pageOf = (url) => url.origin + url.pathname.replace(/index\.html$/, "");

/** Quarto rewrites a page's links with the address that it loaded at. One that has since changed would reload. */
function stayOnPage(event) {
  const link = event.target.closest?.("a[href]:not([download], [target])");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const url = new URL(link.href);
  if (pageOf(url) !== pageOf(location)) return;
  event.preventDefault();
  if (timer) write();
  const query = [...takeStates(url)].map(([lab, state]) => spelt(lab, state)).join("&");
  location.assign(new URL((url.hash || "#top") + (query && `?${query}`), location.href));
}

// A deck of slides keeps its own place in the fragment, so its labs' states last as long as the tab.
const isDeck = () => document.querySelector(".reveal");
const deckKey = (lab) => `livelab ${location.pathname} ${lab}`;

/** A frame on another site may be refused storage. Its labs then start afresh. */
function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function restoreDeck(labs) {
  for (const [lab, follow] of labs) {
    const query = inTab((storage) => storage.getItem(deckKey(lab)));
    if (query) follow(Object.fromEntries(new URLSearchParams(query)));
  }
}

/** `labs` maps each lab's name in the page to a function that is given any state that a link brings for it. */
export function followAddress(labs) {
  if (isDeck()) return restoreDeck(labs);
  document.addEventListener("click", stayOnPage);
  if (!labs.size) return;
  labs.forEach((follow, lab) => followers.set(lab, follow));
  addEventListener("popstate", arrive);
  addEventListener("beforeunload", () => timer && write());
  arrive();
}

/** Put a lab's state in the address. Returns false if it was too long for one. */
export function writeAddress(lab, state, isHurried) {
  if (isDeck()) {
    inTab((storage) => storage.setItem(deckKey(lab), new URLSearchParams(state)));
    return true;
  }
  const fits = spelt(lab, state).length <= MAX_LENGTH;
  states.delete(lab);
  if (fits && spelt(lab, state)) states.set(lab, state);
  // The anchor is the lab that was changed last.
  if (states.has(lab) || anchor === `lab-${lab}`) anchor = states.size ? `lab-${[...states.keys()].at(-1)}` : "";
  clearTimeout(timer);
  timer = setTimeout(write, written + (isHurried ? PAUSE_IN_A_DRAG : PAUSE) - performance.now());
  return fits;
}

/** A link to `page` that opens a lab there, under the name `lab`, in this state. */
export function linkTo(page, lab, state) {
  const url = new URL(page);
  takeStates(url);
  const query = spelt(lab, state);
  url.hash = `lab-${lab}${query && `?${query}`}`;
  return url.href;
}
