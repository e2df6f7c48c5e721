// This lists the shoes that are kept on this device, each with a button to resume it.

import { cardFace } from "./cards.js";
import { cloneTemplate, query, setTexts } from "./dom.js";
import { Link } from "./link.js";
import { plural, Refusal } from "./refusal.js";
import { shoeName } from "./state.js";
import { keptShoes } from "./storage.js";
import { attempt, current, isBlank, resumeShoe } from "./store.js";
import { addQuickView } from "./views.js";

/** @import { KeptShoe } from "./storage.js" */

const LAST_CARDS_SHOWN = 4;
const DATE_AND_TIME = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @type {Map<string, HTMLElement | undefined>} This caches each shoe's list item by its key. */
let keptItems = new Map();

export function setUpKeptShoes() {
  addQuickView(listOtherShoes);
  addEventListener("storage", listOtherShoes);
}

/** Offer the last shoe on a blank page. The offer stays until it is answered, even after a tap. */
export function offerLastShoe() {
  const [last, ...earlier] = otherShoes().filter((shoe) => keptItems.get(shoe.key));
  if (!last || !isBlank(current.state)) return;
  const cards = plural(new Link(last.fragment).state.dealt.length, "card");
  const more = earlier.length ? ` “Shoes” has ${earlier.length} more.` : "";
  setTexts(document, { "#offer p": `Your last shoe is kept, with ${cards} dealt.${more}` });
  query("#offer").hidden = false;
  query("#resume").addEventListener("click", () => resume(last));
  query("#dismiss").addEventListener("click", closeOffer);
}

function closeOffer() {
  query("#offer").hidden = true;
  query("#whole-list").focus({ preventScroll: true });
}

/** @param {KeptShoe} shoe */
function resume(shoe) {
  attempt(() => resumeShoe(shoe.fragment));
  closeOffer();
  scrollTo(0, 0);
}

function otherShoes() {
  return keptShoes().filter((shoe) => shoe.fragment !== current.fragment);
}

function listOtherShoes() {
  const shoes = otherShoes();
  if (shoes.length === keptItems.size && shoes.every(({ key }) => keptItems.has(key))) return;
  keptItems = new Map(shoes.map((shoe) => [shoe.key, keptItems.get(shoe.key) ?? keptItem(shoe)]));
  const items = [...keptItems.values()].filter((item) => item !== undefined);
  query("#kept ul").replaceChildren(...items);
  query("#kept").hidden = !items.length;
  query("#to-kept").hidden = !items.length;
}

/**
 * Return a kept shoe's state, unless an earlier page in this file kept one that does not suit it.
 * @param {KeptShoe} shoe
 */
function stateIfUsable(shoe) {
  try {
    return new Link(shoe.fragment).state;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** @param {KeptShoe} shoe */
function keptItem(shoe) {
  const state = stateIfUsable(shoe);
  if (!state || isBlank(state)) return;
  const { dealt } = state;
  const item = query("li", cloneTemplate("#kept-shoe"));
  const lastCards = dealt.slice(-LAST_CARDS_SHOWN).map(cardFace).join(", ");
  const time = DATE_AND_TIME.format(shoe.id);
  const details = [shoeName(state), lastCards && `ends ${lastCards}`, shoe.id && time];
  const cards = `${plural(dealt.length, "card")} dealt`;
  setTexts(item, { b: cards, small: details.filter(Boolean).join(" · ") });
  query("button", item).setAttribute("aria-label", `Resume the shoe with ${cards}`);
  query("button", item).addEventListener("click", () => resume(shoe));
  return item;
}
