import { type Child, h, replace } from "../lib/dom";

/** A part of the page that is made again only when what it shows has changed, so that it keeps clicks and focus. */
export class Section {
  readonly element: HTMLElement;
  private shown = "";

  constructor(className: string) {
    this.element = h("div", { class: className });
  }

  show(facts: unknown, make: () => Child[]): void {
    const text = JSON.stringify(facts);
    if (text !== this.shown) replace(this.element, ...make());
    this.shown = text;
  }
}
