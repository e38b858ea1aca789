// A stream cannot scroll, so the overlay shows the rows and lines that fit whole, and counts the rest.

import "./live.js";

const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

function fitOrder() {
  const [aside, more] = [document.querySelector("aside"), document.querySelector(".more")];
  const rows = [...document.querySelectorAll("#order li")];
  if (!more) return;
  const count = () => {
    const rest = Number(more.dataset.rest) + rows.filter((row) => row.hidden).length;
    more.textContent = rest ? more.dataset.text.replace("#", rest) : "";
    more.hidden = !rest;
  };
  rows.forEach((row) => (row.hidden = false));
  count();
  // Those whose turn is farthest off go first, and the fallen before them.
  const actor = rows.findIndex((row) => row.classList.contains("acting"));
  const others = [...rows.slice(actor + 1), ...rows.slice(0, Math.max(actor, 0))].reverse();
  for (const row of others.sort((a, b) => b.matches(".out:not(.heroes)") - a.matches(".out:not(.heroes)"))) {
    if (!overflows(aside)) break;
    row.hidden = true;
    count();
  }
}

function fitLog() {
  const lines = [...document.querySelectorAll("#log li")];
  const main = document.querySelector("main");
  lines.forEach((line) => Object.assign(line, { hidden: false }).style.removeProperty("font-size"));
  for (const line of lines.slice(1).reverse()) line.hidden = overflows(main);
  // The newest line always shows, in smaller type if it must.
  for (let size = 1.1; lines[0] && size > .4 && overflows(main); size -= .1) lines[0].style.fontSize = `${size}rem`;
}

function fit() {
  fitOrder();
  fitLog();
}

document.addEventListener("shown", fit);
addEventListener("resize", fit);
fit();
