// Mouse, pen and touch: dragging counters, clicking places, panning and pinching.
import { describe, paint, placeOf, shapesOf } from "./board.js";
import { setCursor, showCursor } from "./cursor.js";
import { $, counterPicture } from "../dom.js";
import { actOn, held, letGo, onMap, pickUp, putDown } from "./hand.js";
import { inTray } from "./tray.js";
import { pan, zoom } from "./viewport.js";

const CLICK_SLACK = 6;
// The latest event of each pointer that is down.
const pointers = new Map();
let gesture = null;

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const under = (event) => document.elementFromPoint(event.clientX, event.clientY);

function press(event) {
  const chit = event.target.closest(".chit");
  if (event.button || !(chit || event.target.closest("#map"))) return;
  pointers.set(event.pointerId, event);
  gesture?.ghost?.remove();
  const counter = chit ?? event.target.closest("[data-units]");
  const place = placeOf(event.target);
  gesture = pointers.size > 1 ? { moved: true } : { start: event, counter, isChit: Boolean(chit), place };
}

function startDragging() {
  const { counter, isChit } = gesture;
  if (held?.node !== counter) pickUp(isChit ? inTray(counter) : onMap(counter));
  gesture.ghost = counterPicture((isChit ? counter.querySelector(".counter") : counter).innerHTML);
  gesture.ghost.classList.add("ghost");
  document.body.append(gesture.ghost);
}

function move(event) {
  const last = pointers.get(event.pointerId);
  if (!last) return event.target.closest?.("#map") && describe(placeOf(event.target));
  if (!gesture.moved && apart(event, gesture.start) < CLICK_SLACK) return;
  gesture.moved = true;
  pointers.set(event.pointerId, event);
  // A finger scrolls the tray, and takes its counter along once it leaves the tray, in whatever direction.
  if (gesture.isChit && !gesture.ghost && event.pointerType === "touch" && under(event)?.closest("#tray")) {
    return $("tray-counters").scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
  }
  if (gesture.counter && !gesture.ghost) startDragging();
  if (gesture.ghost) {
    Object.assign(gesture.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    const place = placeOf(under(event));
    paint("cursor", [place]);
    return describe(place);
  }
  const other = [...pointers.values()].find((each) => each !== event);
  if (other) zoom(apart(event, other) / (apart(last, other) || 1), other);
  else pan(event.clientX - last.clientX, event.clientY - last.clientY);
}

function drop(target) {
  const to = target?.closest("#tray") ? null : placeOf(target);
  if (to !== undefined) putDown(to);
  letGo();
}

function click({ counter, isChit, place }) {
  if (isChit) return pickUp(held?.node === counter ? null : inTray(counter));
  if (!place) return letGo();
  shapesOf([place]).forEach((shape) => setCursor(shape));
  return actOn(place, counter);
}

function release(event) {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  const ended = gesture;
  gesture = null;
  ended.ghost?.remove();
  showCursor();
  if (event.type === "pointercancel") return;
  if (ended.ghost) drop(under(event));
  else if (!ended.moved) click(ended);
}

$("bench").addEventListener("pointerdown", press);
addEventListener("pointermove", move);
addEventListener("pointerup", release);
addEventListener("pointercancel", release);
