import { html, render } from "lit-html";

export interface Dialog {
  /** Aborted when it closes. */
  signal: AbortSignal;
  show(content: unknown): void;
  close(): void;
}

/** A modal dialog with a title and a button that closes it. */
export function openDialog(title: string, className = ""): Dialog {
  const element = Object.assign(document.createElement("dialog"), { className, ariaLabel: title });
  const closing = new AbortController();
  const close = () => {
    element.close();
  };
  const show = (content: unknown) => {
    render(
      html`<header>
          <h2>${title}</h2>
          <button aria-label="Close" @click=${close}>✕</button>
        </header>
        ${content}`,
      element,
    );
  };
  element.onclose = () => {
    closing.abort();
    element.remove();
  };
  document.body.prepend(element);
  show("");
  element.showModal();
  return { signal: closing.signal, show, close };
}

/** Has the browser save a file. */
export function saveFile(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
