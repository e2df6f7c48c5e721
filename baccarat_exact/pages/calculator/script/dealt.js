// The list of the cards dealt. They are radio buttons, so that they take one stop of the Tab key.

import { ANY_TEN, cardFace, cardName, isRed } from "./cards.js";
import { deletePicked, pick, picked } from "./dealing.js";
import { html, part, write } from "./dom.js";
import { attempt, cardsLeft, scene, watch } from "./store.js";

const CARDS_SHOWN = 12;

let isWhole = false;
/** @type {string[] | undefined} The cards that the list was last built for. */
let built;

export function setUpDealt() {
  part("#whole-list").addEventListener("click", () => {
    isWhole = !isWhole;
    part("#whole-list").setAttribute("aria-expanded", String(isWhole));
    built = undefined;
    showDealt();
  });
  for (const [button, entry] of Object.entries({ "#delete": deletePicked, "#cancel": putBack })) {
    part(button).addEventListener("click", () => {
      attempt(entry);
      // The button is gone, and the keyboard's focus must not go with it.
      part("#whole-list").focus();
    });
  }
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && picked() !== undefined) attempt(putBack);
  });
  watch(showDealt);
}

function putBack() {
  pick(undefined);
}

function showDealt() {
  const [{ dealt }, place, list] = [scene.state, picked(), part("#dealt ol")];
  const first = isWhole ? 0 : Math.max(0, dealt.length - CARDS_SHOWN);
  if (built !== dealt) {
    list.replaceChildren(
      ...dealt.slice(first).map((card, index) => smallCard(card, first + index)),
    );
    built = dealt;
  }
  for (const [index, radio] of list.querySelectorAll("input").entries()) {
    radio.checked = first + index === place;
  }
  part("#mending").hidden = place === undefined;
  write(document, {
    "#left": cardsLeft(scene),
    "#gone": `${dealt.length.toLocaleString("en")} dealt`,
    "#picked": place === undefined ? "" : `Card ${place + 1}, ${cardFace(dealt[place])}:`,
  });
}

/**
 * @param {string} card
 * @param {number} place
 */
function smallCard(card, place) {
  const name = `Card ${place + 1}, ${cardName(card)}`;
  const radio = html("input", { type: "radio", name: "card", "aria-label": name });
  radio.addEventListener("change", () => attempt(() => pick(place)));
  const look = card === ANY_TEN ? "any" : isRed(card[1]) ? "red" : "";
  const face = html("span", { class: look, "aria-hidden": "true" }, cardFace(card));
  return html("li", { "data-number": String(place + 1) }, face, radio);
}
