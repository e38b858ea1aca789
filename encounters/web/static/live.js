// Keeps the page's parts as the server renders them, and finds the server again when it is lost.

import "./map.js";

const RETRY_MS = 1500;
// Two heartbeats, and some slack.
const SILENCE_MS = 25000;

const root = document.documentElement;
const lost = document.getElementById("lost");
const log = document.getElementById("log");
const query = new URLSearchParams(location.search);
query.set("view", root.dataset.view);
query.set("lang", root.lang);
root.style.setProperty("--size", root.dataset.size / 100);

let source, timer;
const shown = new Map();
// Each line of the log as it was sent. On the page, some have been opened since.
const sent = new WeakMap([...(log?.children ?? [])].map((line) => [line, line.outerHTML]));

// Lines that are still the same stay, so that arithmetic which is being read stays open.
function updateLog(html) {
  const list = document.createElement("ol");
  list.innerHTML = html;
  const old = [...log.children];
  const items = [...list.children];
  items.forEach((line) => sent.set(line, line.outerHTML));
  const lines = items.reverse().map((line) => {
    const place = old.findLastIndex((each) => sent.get(each) === sent.get(line));
    return place < 0 ? line : old.splice(place, 1)[0];
  }).reverse();
  const fresh = lines.filter((line) => line.parentNode === list);
  // A line that is reworded, as the newest is while its turn goes on, stays open in its place.
  for (const line of old.filter((each) => each.querySelector("[open]"))) {
    let below = line.nextElementSibling;
    while (old.includes(below)) below = below.nextElementSibling;
    const heir = lines[(below ? lines.indexOf(below) : lines.length) - 1];
    if (fresh.includes(heir)) heir.querySelector("details")?.setAttribute("open", "");
  }
  old.forEach((line) => line.remove());
  lines.forEach((line, n) => log.children[n] === line || log.insertBefore(line, log.children[n] ?? null));
  fresh.forEach((line) => line.classList.add("fresh"));
  return fresh.length || !old.length ? fresh : null;
}

// What is being read stays where it is on the screen, whatever comes or goes above it.
function steadily(change) {
  const tops = () => [...(log?.querySelectorAll("[open]") ?? [])].map((open) => [open, open.getBoundingClientRect().top]);
  const [line, before] = tops().find(([, top]) => top > 0 && top < innerHeight) ?? [];
  change();
  const [, now] = tops().find(([open]) => open === line) ?? tops()[0] ?? [];
  const story = document.getElementById("story");
  if (line && now !== undefined) (getComputedStyle(story).overflowY === "auto" ? story : window).scrollBy(0, now - before);
}

function show(part, html) {
  // After a lost link all parts come again.
  if (shown.get(part) === html) return;
  shown.set(part, html);
  let fresh = [];
  steadily(() => {
    if (part === log) fresh = updateLog(html);
    else part.innerHTML = html.trim();
    document.dispatchEvent(new CustomEvent("shown", { detail: { part: part.id, fresh } }));
  });
}

function after(milliseconds, act) {
  clearTimeout(timer);
  timer = setTimeout(act, milliseconds);
}

function link(why) {
  if (why && lost.textContent !== lost.dataset[why]) lost.textContent = lost.dataset[why];
  if (lost.hidden === !why) return;
  lost.hidden = !why;
  root.classList.toggle("stale", Boolean(why));
  document.dispatchEvent(new Event("link"));
}

function alive() {
  link(null);
  after(SILENCE_MS, giveUp);
}

// A browser stops trying for good after an error page, such as a proxy's, so this does it itself.
async function giveUp() {
  const refused = source.readyState === EventSource.CLOSED;
  source.close();
  after(RETRY_MS, connect);
  const status = refused && (await fetch("state", { method: "HEAD" }).then((r) => r.status, () => 0));
  if (source.readyState === EventSource.OPEN) return;
  link({ 200: "crowded", 404: "gone" }[status] ?? "lost");
  // The address has been revoked, and will not come back.
  if (status === 404) hangUp();
}

function hangUp() {
  source?.close();
  clearTimeout(timer);
}

// A browser allows six connections to one host, so a tab that nobody sees holds none.
function connect() {
  hangUp();
  if (document.hidden) return;
  source = new EventSource(`events?${query}`);
  source.onerror = giveUp;
  source.addEventListener("heartbeat", alive);
  for (const part of document.querySelectorAll("[data-part]")) {
    source.addEventListener(part.id, (event) => {
      alive();
      show(part, event.data);
    });
  }
  after(SILENCE_MS, giveUp);
}

// A phone drops the stream while its screen is locked, and does not always say so.
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
connect();
