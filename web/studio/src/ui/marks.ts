// Draws the marks over the picture, and lets a pointer or the arrow keys move their handles.
import { nothing, render, svg, type TemplateResult } from "lit-html";

import type { Place } from "../edits.js";
import type { Mark, Markers } from "../markers.js";
import type { Studio } from "../studio.js";
import { removeLandmark } from "./land_sections.js";

const arrows: Record<string, Place> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const arrowPixels = 12;
/** A press that moves less far, in pixels, only selects. */
const dragSlack = 4;
const labelSize = [120, 16];

const overlay = document.createElementNS("http://www.w3.org/2000/svg", "svg");

function pathOf(markers: Markers, { line, isClosed }: Mark): string {
  const pixels = [...line, ...line.slice(0, Number(isClosed))].map((place) => markers.pixelOf(place));
  return pixels.map((pixel, index) => (pixel ? `${pixels[index - 1] ? "L" : "M"}${String(pixel)}` : "")).join("");
}

/** The overlay takes the pointer, since a handle may be redrawn. */
function beginDrag(markers: Markers, { owner }: Mark, index: number, [x, y]: Place, press: PointerEvent): void {
  let moving = Promise.resolve();
  let isDrag = false;
  overlay.setPointerCapture(press.pointerId);
  overlay.onpointermove = ({ clientX, clientY }) => {
    isDrag ||= Math.hypot(clientX - press.clientX, clientY - press.clientY) > dragSlack;
    if (isDrag) moving = markers.dragTo(owner, index, [x + clientX - press.clientX, y + clientY - press.clientY]);
  };
  overlay.onlostpointercapture = () => {
    overlay.onpointermove = null;
    void moving.then(() => {
      markers.drop();
    });
  };
}

function handle(studio: Studio, mark: Mark, index: number, pixel: Place): TemplateResult {
  const { markers } = studio;
  const onKey = async (event: KeyboardEvent) => {
    if (["Delete", "Backspace"].includes(event.key) && mark.owner !== "window") removeLandmark(studio, mark.owner);
    const way = arrows[event.key];
    if (!way) return;
    event.preventDefault();
    await markers.dragTo(mark.owner, index, [pixel[0] + arrowPixels * way[0], pixel[1] + arrowPixels * way[1]]);
    markers.drop(`arrows ${mark.owner} ${index}`);
  };
  const label = `Move ${mark.label}${mark.handles.length > 1 ? `, point ${index + 1}` : ""}`;
  return svg`
    <g class="handle" role="button" tabindex="0" aria-label=${label} transform="translate(${String(pixel)})"
      @focus=${() => {
        markers.select(mark.owner);
      }} @keydown=${onKey}
      @pointerdown=${(event: PointerEvent) => {
        beginDrag(markers, mark, index, pixel, event);
      }}>
      <circle class="reach" r="18"/><circle r="7"/>
    </g>`;
}

/** Leaves out those that would lie over another. The selected mark's comes first. */
function labels(markers: Markers, marks: Mark[]): TemplateResult[] {
  const taken: Place[] = [];
  const isSelected = ({ owner }: Mark) => Number(owner === markers.selected);
  return marks
    .toSorted((a, b) => isSelected(b) - isSelected(a))
    .flatMap(({ label, handles: [first] }) => {
      const pixel = first && markers.pixelOf(first);
      if (
        !pixel ||
        taken.some((other) => other.every((own, axis) => Math.abs(own - (pixel[axis] ?? 0)) < (labelSize[axis] ?? 0)))
      )
        return [];
      taken.push(pixel);
      return svg`<text x=${pixel[0] + 13} y=${pixel[1] + 4}>${label}</text>`;
    });
}

/** A handle that has moved keeps its old pixel until the next frame, so that it keeps the focus. */
const lastPixels = new Map<string, Place | undefined>();

function markOf(studio: Studio, mark: Mark): TemplateResult {
  const { markers } = studio;
  const handles = mark.handles.map((place, index) => {
    const key = `${mark.owner} ${index}`;
    if (markers.knows(place)) lastPixels.set(key, markers.pixelOf(place));
    const pixel = lastPixels.get(key);
    return pixel ? handle(studio, mark, index, pixel) : nothing;
  });
  const kind = mark.owner === "window" ? "window" : mark.owner === markers.selected ? "selected" : "";
  const path = pathOf(markers, mark);
  return svg`<g class="mark ${kind}"><path class="edge" d=${path}/><path d=${path}/>${handles}</g>`;
}

export function marksOverlay(studio: Studio): SVGElement {
  const { markers } = studio;
  markers.onMove ??= () => {
    const marks = markers.marks();
    render([marks.map((mark) => markOf(studio, mark)), labels(markers, marks)], overlay);
  };
  markers.onMove();
  return overlay;
}
