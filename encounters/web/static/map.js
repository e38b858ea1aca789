// Fits the map to its place, follows whoever acts, and lets a viewer zoom and drag it.

const map = document.getElementById("map");
const FIELD = 40;
const STEP = 1.4;
const SLIP = 8;

// Pixels per unit, and the middle. Each is null for as long as the viewer leaves it to us.
let zoom = null, middle = null;
let now = { zoom: 1, middle: [0, 0] };
const pointers = new Map();

const numbers = (text) => text.split(" ").map(Number);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// The middle of a view of that size, moved as little as it takes to lie within the stretch.
function within(at, size, start, length) {
  return size >= length ? start + length / 2 : clamp(at, start + size / 2, start + length - size / 2);
}

function fit() {
  const svg = map?.querySelector(".chart");
  const { width, height } = svg?.getBoundingClientRect() ?? {};
  if (!width || !height) return;
  const [fray, whole] = [numbers(svg.dataset.fray), numbers(svg.dataset.whole)];
  const fitting = (box) => Math.min(width / box[2], height / box[3]);
  // A field is never smaller than two lines of text. A map that then fits is shown whole.
  const legible = (2 * parseFloat(getComputedStyle(svg).fontSize)) / FIELD;
  const usual = fitting(whole) >= legible ? fitting(whole) : clamp(fitting(fray), legible, 1.6 * legible);
  const scale = clamp(zoom ?? usual, fitting(whole), Math.max(3 * legible, usual));
  const size = [width / scale, height / scale];
  const focus = svg.querySelector(".acting") ?? svg.querySelector(".own");
  const [x, y] = size.map((length, n) => {
    const centre = fray[n] + fray[n + 2] / 2;
    const at = focus ? within(numbers(focus.dataset.at)[n], length, fray[n], fray[n + 2]) : centre;
    return within(middle?.[n] ?? at, length, whole[n], whole[n + 2]);
  });
  now = { zoom: scale, middle: [x, y] };
  const [left, top] = [x - size[0] / 2, y - size[1] / 2];
  svg.setAttribute("viewBox", [left, top, ...size].join(" "));
  svg.querySelector(".columns").setAttribute("transform", `translate(0 ${Math.max(top, whole[1])})`);
  svg.querySelector(".rows").setAttribute("transform", `translate(${Math.max(left, whole[0])} 0)`);
  // Until the viewer takes over, a finger on the map scrolls the page.
  map.classList.toggle("held", zoom !== null || middle !== null);
}

function spread() {
  const [a, b] = pointers.values();
  return b ? Math.hypot(a[0] - b[0], a[1] - b[1]) : 0;
}

function drag(event) {
  const last = pointers.get(event.pointerId);
  if (!last) return;
  const [before, at] = [spread(), [event.clientX, event.clientY]];
  // A finger that taps also slips a little.
  if (!before && !map.classList.contains("dragged") && Math.hypot(at[0] - last[0], at[1] - last[1]) < SLIP) return;
  map.classList.add("dragged");
  pointers.set(event.pointerId, at);
  if (before) zoom = (now.zoom * spread()) / before;
  else if (Math.abs(at[0] - last[0]) > Math.abs(at[1] - last[1]) || map.classList.contains("held")) {
    middle = now.middle.map((value, n) => value - (at[n] - last[n]) / now.zoom);
  }
  fit();
}

if (map) {
  map.addEventListener("click", ({ target }) => {
    const way = target.dataset.zoom;
    if (way === "follow") zoom = middle = null;
    else if (way) zoom = now.zoom * (way === "closer" ? STEP : 1 / STEP);
    fit();
  });
  map.addEventListener("pointerdown", (event) => {
    map.classList.remove("dragged");
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
  });
  map.addEventListener("pointermove", drag);
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, (event) => pointers.delete(event.pointerId));
  document.addEventListener("shown", ({ detail }) => detail.part === "map" && fit());
  new ResizeObserver(fit).observe(map);
}
