// Pointers: double clicks, dragging a card, and panning and zooming a drawing.

import { signButton } from "./controls.js";
import { html } from "./dom.js";
import { _ } from "./words.js";

/** @typedef {number[]} Box Left, top, width and height, as a viewBox. */

const STILL = 8; // pixels that a click may move
const DOUBLE_TAP = 250; // milliseconds
const ZOOM_STEP = 1.4;
const [NARROWEST, WIDEST] = [150, 4000];
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
let [lastClick, dragEnded] = [null, -Infinity];

/**
 * The second click of a double click would land on whatever the first has put there. So it is dropped, as is the click
 * that ends a drag. A tap has no count on every phone, so its time and place tell.
 * @param {MouseEvent & {pointerType?: string}} event
 */
export function dropStrayClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (!event.detail || target.closest("input, textarea, select, label")) return; // also by keyboard
  const isSoon = lastClick && event.timeStamp - lastClick.timeStamp < DOUBLE_TAP && distance(event, lastClick) < STILL;
  const isSecond = matchMedia("(hover: none)").matches ? isSoon : event.detail > 1;
  lastClick = event;
  if ((isSecond && !target.closest("[data-repeats]")) || event.timeStamp - dragEnded < 50) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** Calls `onmove` for each move of that pointer once it has left its place, and `onend` after such a drag. */
function track(down, onmove, onend) {
  const ending = new AbortController();
  let isDragging = false;
  const listen = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && listener(event), { signal: ending.signal });
  listen("pointermove", (event) => (isDragging ||= distance(event, down) > STILL) && onmove(event));
  for (const type of ["pointerup", "pointercancel"])
    listen(type, (event) => {
      ending.abort();
      if (isDragging) dragEnded = event.timeStamp;
      onend(isDragging && type === "pointerup" ? event : null);
    });
}

/**
 * The attributes of a card that can be clicked or dragged. Dropping it clicks the `data-drop` element under it.
 * @param {() => Promise<void>} pickUp
 */
export function draggable(pickUp) {
  const onpointerdown = (down) => {
    const card = down.currentTarget;
    let ghost, pickedUp;
    const onmove = ({ clientX, clientY }) => {
      if (!ghost) {
        ghost = document.body.appendChild(card.cloneNode(true));
        ghost.classList.add("ghost");
        pickedUp = pickUp();
      }
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    };
    track(down, onmove, async (drop) => {
      ghost?.remove();
      await pickedUp;
      const under = drop ? document.elementsFromPoint(drop.clientX, drop.clientY) : [];
      under
        .map((it) => it.closest("[data-drop]"))
        .find(Boolean)
        ?.dispatchEvent(new MouseEvent("click"));
    });
  };
  return { onpointerdown, onclick: () => pickUp(), "data-draggable": true };
}

/** @param {Box} box */
function zoomed([left, top, width, height], factor, { x, y }) {
  const scale = Math.min(WIDEST, Math.max(NARROWEST, width / factor)) / width;
  return [x + scale * (left - x), y + scale * (top - y), scale * width, scale * height];
}

const fingers = new Map();

/**
 * The attributes of a drawing that pans by dragging and zooms by the wheel or two fingers, and buttons for the same.
 * @param {Box} whole
 * @param {Box | null} zoom Null shows the whole.
 * @param {(zoom: Box | null) => void} onzoom
 */
export function pannable(whole, zoom, onzoom) {
  const box = zoom ?? whole;
  const pointIn = (drawing, { clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
  const onpointerdown = (down) => {
    const drawing = down.currentTarget;
    const onmove = (event) => {
      const [before, other] = [fingers.get(down.pointerId), [...fingers].find(([id]) => id !== down.pointerId)?.[1]];
      const [from, to, { x, y, width, height }] = [
        pointIn(drawing, before),
        pointIn(drawing, event),
        drawing.viewBox.baseVal,
      ];
      fingers.set(down.pointerId, event);
      if (!other) return onzoom([x + from.x - to.x, y + from.y - to.y, width, height]);
      onzoom(
        zoomed([x, y, width, height], distance(event, other) / (distance(before, other) || 1), pointIn(drawing, other)),
      );
    };
    fingers.set(down.pointerId, down);
    track(down, onmove, () => fingers.delete(down.pointerId));
  };
  const onwheel = (event) => {
    event.preventDefault();
    onzoom(
      zoomed(
        box,
        ZOOM_STEP ** (-Math.max(-100, Math.min(100, event.deltaY)) / 200),
        pointIn(event.currentTarget, event),
      ),
    );
  };
  const middle = { x: box[0] + box[2] / 2, y: box[1] + box[3] / 2 };
  const buttons = html(
    "div.zoom",
    {},
    zoom && signButton("⤢", _("Show the whole"), () => onzoom(null)),
    signButton("−", _("Zoom out"), () => onzoom(zoomed(box, 1 / ZOOM_STEP, middle))),
    signButton("+", _("Zoom in"), () => onzoom(zoomed(box, ZOOM_STEP, middle))),
  );
  return { attributes: { viewBox: box.join(" "), onpointerdown, onwheel }, buttons };
}
