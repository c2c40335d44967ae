// Starts the studio, and listens to the whole page.
import { render } from "lit-html";

import { takeFiles } from "./files.js";
import { Studio } from "./studio.js";
import { gallery } from "./ui/gallery.js";
import { worldScreen } from "./ui/world_screen.js";

const studio: Studio = new Studio(() => {
  const { world } = studio;
  document.title = world ? `${world.generator}, seed ${world.text("seed")} · Tafoni studio` : "Tafoni studio";
  render(world ? worldScreen(studio, world) : gallery(studio), document.body);
  // The gallery's card, which had the focus, is gone.
  if (world && document.activeElement === document.body) studio.engine?.stage.canvas.focus();
});

function onKey(event: KeyboardEvent): void {
  if (!studio.world || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") studio.markers.arm();
  const key = event.key.toLowerCase();
  // A text box that is being typed in has an undo of its own.
  const isTyping =
    event.target instanceof HTMLInputElement &&
    event.target.type === "text" &&
    event.target.value !== event.target.defaultValue;
  if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || isTyping) return;
  event.preventDefault();
  studio.step(key === "y" || event.shiftKey ? "redo" : "undo");
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") takeFiles(studio, [...event.dataTransfer.files]);
}

addEventListener("keydown", onKey);
for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag);
addEventListener("hashchange", () => {
  studio.follow();
});
studio.follow();
// A failure is told when a world is asked for.
studio.start().catch(() => undefined);
