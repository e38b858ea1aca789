// What a seat adds to the table's page: answering the open request.

import "./table.js";

const [ask, map, refusal, hero] = ["ask", "map", "refusal", "hero"].map((id) => document.getElementById(id));
const MOST_TYPED = 40;
let busy = false, known, fading, typed = "";

const request = () => ask.querySelector("[data-request]")?.dataset.request;

function refuse(text) {
  refusal.textContent = text;
  refusal.hidden = !text;
  clearTimeout(fading);
  fading = setTimeout(() => (refusal.hidden = true), 8000);
}

// The page changes only when the server says so.
async function send(value) {
  if (busy || !request()) return;
  ask.ariaBusy = busy = true;
  refuse("");
  try {
    const response = await fetch(`answer?lang=${document.documentElement.lang}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ request: request(), value }),
      signal: AbortSignal.timeout(15000),
    });
    // A proxy's error page is not for reading.
    if (!response.ok) refuse(response.status < 500 ? await response.text() : refusal.dataset.unsent);
    if (response.status === 422) type(null);
  } catch {
    refuse(refusal.dataset.unsent);
  }
  ask.ariaBusy = busy = false;
}

// An empty sign takes the last one back, and null takes all.
function type(sign) {
  if (sign === null) typed = "";
  else typed = sign ? (typed + sign).replace(/(^|\/)\/$/, "$1").slice(0, MOST_TYPED) : typed.slice(0, -1);
  showTyped();
}

function showTyped() {
  const output = ask.querySelector("output");
  if (!output) return;
  output.textContent = typed;
  ask.querySelector("[data-typed]").disabled = !typed;
}

function sendTyped() {
  if (typed) send(typed.replace(/\/$/, ""));
}

function markFields() {
  const spots = ask.querySelector(".spots");
  map.querySelector(".spots")?.remove();
  if (spots) map.querySelector(".chart")?.append(spots.cloneNode(true));
  document.body.classList.toggle("pointing", Boolean(spots));
}

function arrived() {
  if (request() && request() !== known) {
    // The second tap of a double one must not answer the next question.
    ask.classList.add("new");
    setTimeout(() => ask.classList.remove("new"), 250);
    if (!known && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(100);
    scrollTo({ top: 0 });
    typed = "";
  }
  known = request();
  showTyped();
}

document.addEventListener("click", ({ target }) => {
  const { value, type: sign, typed: ok } = target.closest("[data-value], [data-type], [data-typed]")?.dataset ?? {};
  // A drag on the map ends in a click too.
  if (ask.classList.contains("new") || map.classList.contains("dragged") && map.contains(target)) return;
  if (value !== undefined) send(value);
  else if (sign !== undefined) type(sign);
  else if (ok !== undefined) sendTyped();
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || !ask.querySelector("output")) return;
  if (/^[0-9/]$/.test(event.key)) type(event.key);
  else if (event.key === "Backspace") type("");
  else if (event.key === "Enter" && !event.target.closest("button, a, summary")) sendTyped();
  else return;
  event.preventDefault();
});
document.addEventListener("shown", ({ detail }) => {
  if (detail.part === "ask") arrived();
  if (detail.part === "ask" || detail.part === "map") markFields();
});
known = request();
// With no fight to look at, the sheet is the page.
hero.open = !document.querySelector("#order li");
markFields();
