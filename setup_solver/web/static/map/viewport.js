// Which part of the map is in sight.
import { $ } from "../dom.js";

// Pixels to a map unit. Below FAR hex names are hidden; the page itself chooses from READABLE to CLOSE.
const [FARTHEST, FAR, READABLE, CLOSE, NEAREST] = [0.12, 0.6, 1.1, 1.4, 3.5];
const frame = $("map");
// The point of the map at the middle of the frame, and the scale.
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
  frame.classList.toggle("far", eye.scale < FAR);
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

const middleOfBox = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
export const middleOf = (shape) => middleOfBox(shape.getBBox());

function nearest(shapes, point) {
  const distances = shapes.map(middleOf).map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
  return shapes[distances.indexOf(Math.min(...distances))];
}

const scaleToFit = (box) => Math.min(frame.clientWidth / box.width, frame.clientHeight / box.height);

function lookAt(point, scale) {
  Object.assign(eye, point, { scale });
  draw();
}

/** Show shapes whole, however small that makes them. */
export function overview(shapes) {
  const box = around(shapes);
  lookAt(middleOfBox(box), clamp(scaleToFit(box), FARTHEST, READABLE));
}

/** Show as many of the shapes as fit while names and figures can be read. Returns the middlemost. */
export function zoomTo(shapes) {
  if (!shapes.length || !frame.clientWidth) return null;
  const box = around(shapes);
  const [middle, scale] = [nearest(shapes, middleOfBox(box)), scaleToFit(box)];
  lookAt(scale >= READABLE ? middleOfBox(box) : middleOf(middle), clamp(scale, READABLE, CLOSE));
  return middle;
}

/** Bring shapes into sight, unless they are there already. Of scattered ones, one in sight will do. */
export function reveal(shapes) {
  if (!shapes.length || !frame.clientWidth) return;
  const wanted = scaleToFit(around(shapes)) >= READABLE ? shapes : [nearest(shapes, eye)];
  const [box, seen] = [around(wanted), sight()];
  const fits = (start, size) => box[start] >= seen[start] && box[start] + box[size] <= seen[start] + seen[size];
  if (fits("x", "width") && fits("y", "height") && eye.scale >= FAR) return;
  lookAt(middleOfBox(box), Math.max(Math.min(eye.scale, scaleToFit(box)), READABLE));
}

new ResizeObserver(draw).observe(frame);
$("zoom-in").onclick = () => zoom(1.4);
$("zoom-out").onclick = () => zoom(1 / 1.4);
frame.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoom(Math.exp(-clamp(pixels, -200, 200) / (event.ctrlKey ? 100 : 500)), event);
}, { passive: false });
