// Which part of the map is in sight.
import { $ } from "./dom.js";

const [FARTHEST, NEAREST, FITTED, LEGIBLE] = [0.12, 3.5, 1.15, 0.6];
const frame = $("map");
// The point of the map at the middle of the frame, and pixels to a map unit.
const eye = { x: 0, y: 0, scale: 1 };
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
let whole = null;

function sight() {
  const [width, height] = [frame.clientWidth / eye.scale, frame.clientHeight / eye.scale];
  return { x: eye.x - width / 2, y: eye.y - height / 2, width, height };
}

function draw() {
  if (!whole || !frame.clientWidth) return;
  eye.x = clamp(eye.x, whole.x, whole.x + whole.width);
  eye.y = clamp(eye.y, whole.y, whole.y + whole.height);
  frame.firstElementChild.setAttribute("viewBox", Object.values(sight()).join(" "));
  frame.classList.toggle("far", eye.scale < LEGIBLE);
}

/** Take over a map that has just been put in the frame. */
export function adopt() {
  const { x, y, width, height } = frame.firstElementChild.viewBox.baseVal;
  whole = { x, y, width, height };
  draw();
}

export function pan(right, down) {
  eye.x -= right / eye.scale;
  eye.y -= down / eye.scale;
  draw();
}

/** Zoom, holding still the point under the pointer, if one is given. */
export function zoom(factor, pointer) {
  const box = frame.getBoundingClientRect();
  const right = pointer ? pointer.clientX - box.x - box.width / 2 : 0;
  const down = pointer ? pointer.clientY - box.y - box.height / 2 : 0;
  eye.x += right / eye.scale;
  eye.y += down / eye.scale;
  eye.scale = clamp(eye.scale * factor, FARTHEST, NEAREST);
  pan(right, down);
}

function around(shapes) {
  const boxes = shapes.map((shape) => shape.getBBox());
  const [x, y] = ["x", "y"].map((side) => Math.min(...boxes.map((box) => box[side])) - 60);
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + 60 - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + 60 - y;
  return { x, y, width, height };
}

export function fit(shapes, nearest = FITTED) {
  if (!shapes.length || !frame.clientWidth) return;
  const box = around(shapes);
  const scale = Math.min(frame.clientWidth / box.width, frame.clientHeight / box.height);
  Object.assign(eye, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
  eye.scale = clamp(scale, FARTHEST, nearest);
  draw();
}

/** Bring shapes into sight, unless they are there already. */
export function reveal(shapes) {
  if (!shapes.length) return;
  const [box, seen] = [around(shapes), sight()];
  const fits = (start, size) => box[start] >= seen[start] && box[start] + box[size] <= seen[start] + seen[size];
  if (!fits("x", "width") || !fits("y", "height")) fit(shapes, Math.max(eye.scale, LEGIBLE));
}

new ResizeObserver(draw).observe(frame);
$("zoom-in").onclick = () => zoom(1.4);
$("zoom-out").onclick = () => zoom(1 / 1.4);
frame.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoom(Math.exp(-clamp(pixels, -200, 200) / (event.ctrlKey ? 100 : 500)), event);
}, { passive: false });
