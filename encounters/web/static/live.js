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
  // The newest line grows while its turn goes on.
  const wasOpen = old.some((line) => line.querySelector("[open]"));
  if (wasOpen && fresh.length) fresh.at(-1).querySelector("details")?.setAttribute("open", "");
  old.forEach((line) => line.remove());
  lines.forEach((line, n) => log.children[n] === line || log.insertBefore(line, log.children[n] ?? null));
  fresh.forEach((line) => line.classList.add("fresh"));
  return fresh.length || !old.length ? fresh : null;
}

function show(part, html) {
  const fresh = part === log ? updateLog(html) : [];
  if (part !== log) part.innerHTML = html.trim();
  document.dispatchEvent(new CustomEvent("shown", { detail: { part: part.id, fresh } }));
}

function after(milliseconds, act) {
  clearTimeout(timer);
  timer = setTimeout(act, milliseconds);
}

function alive() {
  lost.hidden = true;
  root.classList.remove("stale");
  after(SILENCE_MS, giveUp);
}

function complain(why) {
  if (lost.textContent !== lost.dataset[why]) lost.textContent = lost.dataset[why];
  lost.hidden = false;
  root.classList.add("stale");
}

// A browser stops trying for good after an error page, such as a proxy's, so this does it itself.
async function giveUp() {
  const refused = source.readyState === EventSource.CLOSED;
  source.close();
  after(RETRY_MS, connect);
  const there = refused && (await fetch("state", { method: "HEAD" }).then((r) => r.ok, () => false));
  if (source.readyState !== EventSource.OPEN) complain(there ? "crowded" : "lost");
}

function connect() {
  source?.close();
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
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
connect();
