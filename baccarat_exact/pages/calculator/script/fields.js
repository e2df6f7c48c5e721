// An edit to a setting's field is entered when the field is left, and Escape cancels it.

import { attempt } from "./store.js";

/** @type {(() => boolean) | undefined} This enters the edit that is being typed. */
let finishEdit;

/**
 * Call `entry` with a field's text whenever an edit to it is finished.
 * @param {HTMLInputElement} input
 * @param {(text: string) => void} entry
 */
export function onEdit(input, entry) {
  const take = () => {
    finishEdit = undefined;
    return attempt(() => entry(input.value));
  };
  input.addEventListener("change", take);
  input.addEventListener("input", () => {
    finishEdit = take;
  });
  input.addEventListener("blur", () => {
    finishEdit = undefined;
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    // It cancels only this edit, and not the correction of a card as well.
    event.stopPropagation();
    finishEdit = undefined;
    // With nothing entered, every field is written afresh from the state.
    attempt(() => {});
  });
}

/**
 * Entering an edit redraws the page, which could move a button from under the pointer. So a press
 * leaves the field alone, and the edit is entered when the click has landed. If it is refused, the
 * button does nothing.
 */
export function setUpFields() {
  /** @param {Event} event */
  const buttonOf = ({ target }) => (target instanceof Element ? target.closest("button") : null);
  addEventListener("mousedown", (event) => {
    if (finishEdit && buttonOf(event)) event.preventDefault();
  });
  /** @param {Event} event */
  const finishFirst = (event) => {
    const button = buttonOf(event);
    if (!finishEdit || !button) return;
    if (finishEdit()) {
      button.focus({ preventScroll: true });
    } else {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", finishFirst, { capture: true });
}
