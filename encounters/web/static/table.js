// What the table's page adds: the player's own hero, and news for screen readers.

import "./live.js";

const KEY = "kampfrunde.hero";
const MOST_SPOKEN = 10;
const [title, heroes, picker, seat, call, spoken, order] = ["title", "heroes", "picker", "own", "call", "spoken", "order"]
  .map((id) => document.getElementById(id));

// A browser may forbid storage. The choice then lasts as long as the page.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

let hero = stored((storage) => storage.getItem(KEY)) ?? "";

function markHero() {
  // A seat knows whose it is.
  if (seat) hero = seat.textContent;
  let own;
  for (const row of order.querySelectorAll("[data-hero]")) {
    if (row.classList.toggle("own", row.dataset.hero === hero)) own = row;
  }
  for (const token of document.querySelectorAll("#map [data-hero]")) {
    token.classList.toggle("own", token.dataset.hero === hero);
  }
  if (picker) {
    picker.hidden = heroes.options.length < 2;
    heroes.value = own ? hero : "";
  }
  const isLive = !document.documentElement.classList.contains("stale");
  const cue = ["acting", "next"].find((state) => isLive && own?.classList.contains(state)) ?? "";
  if (cue !== call.className) {
    call.className = cue;
    call.textContent = cue && call.dataset[cue];
    if (cue === "acting" && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
  document.title = [call.textContent, title.textContent].filter(Boolean).join(" · ");
}

// Nobody scrolls a television. On a phone the list has no scroll of its own, and nothing moves.
function keepActorInView() {
  const row = order.querySelector(".acting");
  if (row) order.scrollTop = row.offsetTop - order.clientHeight / 3;
}

function announce(fresh) {
  const texts = fresh?.map((line) => (line.querySelector("summary") ?? line).textContent).reverse();
  for (const text of texts ?? [spoken.dataset.changed]) {
    spoken.append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (spoken.children.length > MOST_SPOKEN) spoken.firstElementChild.remove();
}

document.addEventListener("link", markHero);
heroes?.addEventListener("change", () => {
  hero = heroes.value;
  stored((storage) => storage.setItem(KEY, hero));
  markHero();
});
document.addEventListener("shown", ({ detail }) => {
  markHero();
  announce(detail.fresh);
  if (detail.part === "order") keepActorInView();
});
markHero();
