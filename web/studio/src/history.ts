// The addresses that undo and redo return to. They outlast a reload.
import { recall, remember } from "./memory.js";

const mostSteps = 200;

interface Steps {
  past: string[];
  present: string;
  future: string[];
}

export class History {
  #steps = recall<Steps>("sessionStorage", "history", { past: [], present: "", future: [] });
  #gesture = "";

  get canUndo(): boolean {
    return this.#steps.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#steps.future.length > 0;
  }

  /** Changes in a row that have the same `gesture`, such as one drag of a slider, are undone together. */
  add(address: string, gesture = ""): void {
    const { past, present } = this.#steps;
    if (address === present) return;
    const isStep = present !== "" && (gesture === "" || gesture !== this.#gesture);
    this.#set({ past: isStep ? [...past, present].slice(-mostSteps) : past, present: address, future: [] }, gesture);
  }

  undo(): string | undefined {
    const { past, present, future } = this.#steps;
    const back = past.at(-1);
    if (back) this.#set({ past: past.slice(0, -1), present: back, future: [present, ...future] });
    return back;
  }

  redo(): string | undefined {
    const {
      past,
      present,
      future: [next, ...future],
    } = this.#steps;
    if (next) this.#set({ past: [...past, present], present: next, future });
    return next;
  }

  #set(steps: Steps, gesture = ""): void {
    this.#steps = steps;
    this.#gesture = gesture;
    remember("sessionStorage", "history", steps);
  }
}
