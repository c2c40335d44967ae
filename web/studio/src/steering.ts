// Turns keys, the mouse and fingers on the picture into the numbers of the viewer's `CameraControls`.

const radiansPerPixel = 0.003;
const radiansPerSecond = 1.2;
const hurry = 5;
/** A notch of the wheel, in pixels of scrolling and as the factor by which a pinch widens. */
const notchPixels = 100;
const notchPinch = 1.14;
/** A press that moves farther, in pixels, is no click. */
const clickSlack = 6;

const steeringKeys = new Set([
  "KeyW",
  "KeyA",
  "KeyS",
  "KeyD",
  "KeyQ",
  "KeyE",
  "ArrowLeft",
  "ArrowRight",
  "ArrowUp",
  "ArrowDown",
]);

export class Steering {
  /** The codes of the keys that are down. The buttons on a touch screen hold them too. */
  readonly held = new Set<string>();
  #isHurried = false;
  readonly #pointers = new Map<number, { x: number; y: number }>();
  #travelled = 0;
  #turn = { x: 0, y: 0 };
  #slide = { x: 0, y: 0 };
  #wheel = 0;

  /** `onClick` gets a point of the element, in CSS pixels. */
  constructor(
    private readonly element: HTMLElement,
    onClick: (x: number, y: number) => void,
  ) {
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      this.#travelled = this.#pointers.size > 0 || event.button !== 0 ? Infinity : 0;
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    };
    element.onpointermove = (event) => {
      this.#drag(event);
    };
    element.onpointerup = (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#travelled < clickSlack) onClick(event.offsetX, event.offsetY);
    };
    element.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
    };
    element.oncontextmenu = (event) => {
      event.preventDefault();
    };
    element.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.#wheel -= event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY / notchPixels : Math.sign(event.deltaY);
      },
      { passive: false },
    );
    element.onkeydown = element.onkeyup = (event) => {
      if (event.key === "Enter" && event.type === "keydown") onClick(element.clientWidth / 2, element.clientHeight / 2);
      this.#press(event);
    };
    element.onblur = () => {
      this.held.clear();
    };
  }

  /** What has been asked for since the last call, `seconds` ago. */
  take(seconds: number): Float64Array {
    const axis = (less: string, more: string) => Number(this.held.has(more)) - Number(this.held.has(less));
    const move = [axis("KeyA", "KeyD"), axis("KeyQ", "KeyE"), axis("KeyS", "KeyW")];
    const controls = Float64Array.of(
      ...move.map((own) => own * (this.#isHurried ? hurry : 1)),
      this.#turn.x + axis("ArrowLeft", "ArrowRight") * radiansPerSecond * seconds,
      this.#turn.y + axis("ArrowDown", "ArrowUp") * radiansPerSecond * seconds,
      this.#wheel,
      this.#slide.x,
      this.#slide.y,
    );
    this.#turn = { x: 0, y: 0 };
    this.#slide = { x: 0, y: 0 };
    this.#wheel = 0;
    return controls;
  }

  #press(event: KeyboardEvent): void {
    this.#isHurried = event.shiftKey;
    if (event.type === "keyup") this.held.delete(event.code);
    if (event.type === "keyup" || event.ctrlKey || event.metaKey || event.altKey || !steeringKeys.has(event.code))
      return;
    event.preventDefault();
    this.held.add(event.code);
  }

  #drag(event: PointerEvent): void {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const now = { x: event.clientX, y: event.clientY };
    const [right, up] = [now.x - last.x, last.y - now.y];
    this.#pointers.set(event.pointerId, now);
    this.#travelled += Math.hypot(right, up);
    if (this.#travelled < clickSlack) return;
    const other = [...this.#pointers.values()].find((own) => own !== now);
    if (other) {
      const spread = (point: typeof now) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
      this.#wheel += Math.log(spread(now) / spread(last)) / Math.log(notchPinch);
    }
    const slides = other !== undefined || event.shiftKey || event.buttons > 1;
    const [sum, scale] = slides
      ? [this.#slide, 1 / this.element.clientHeight / this.#pointers.size]
      : [this.#turn, radiansPerPixel];
    sum.x += right * scale;
    sum.y += up * scale;
  }
}
