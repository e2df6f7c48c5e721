// This lists the shoes that are kept on this device, each with a button to resume it.

import { cardFace } from "./cards.js";
import { copyOf, part, write } from "./dom.js";
import { Link } from "./link.js";
import { plural, Refusal } from "./refusal.js";
import { shoeName } from "./state.js";
import { keptShoes } from "./storage.js";
import { attempt, current, isBlank, openLink } from "./store.js";
import { watch } from "./views.js";

/** @import { KeptShoe } from "./storage.js" */

const LAST_CARDS_SHOWN = 4;

/** @type {string | undefined} These are the ids of the shoes that the list was last built for. */
let listedIds;

export function setUpKeptShoes() {
  watch(listOtherShoes);
  addEventListener("storage", listOtherShoes);
}

/** Offer the last shoe on a blank page. The offer stays until it is answered, even after a tap. */
export function offerLastShoe() {
  const [last, ...earlier] = usable(otherShoes());
  if (!last || !isBlank(current.state)) return;
  const cards = plural(last.state.dealt.length, "card");
  const more = earlier.length ? ` “Shoes” has ${earlier.length} more.` : "";
  write(document, { "#offer p": `Your last shoe is kept, with ${cards} dealt.${more}` });
  part("#offer").hidden = false;
  part("#resume").addEventListener("click", () => resume(last));
  part("#dismiss").addEventListener("click", closeOffer);
}

function closeOffer() {
  part("#offer").hidden = true;
  part("#whole-list").focus({ preventScroll: true });
}

/** @param {KeptShoe} shoe */
function resume(shoe) {
  attempt(() => openLink(shoe.fragment));
  closeOffer();
  scrollTo(0, 0);
}

function otherShoes() {
  return keptShoes().filter((shoe) => shoe.fragment !== current.fragment);
}

/**
 * Return the shoes that this page can open, each with its state. An earlier page in the same file
 * may have kept one that does not suit this page.
 * @param {KeptShoe[]} shoes
 */
function usable(shoes) {
  return shoes.flatMap((shoe) => {
    try {
      const { state } = new Link(shoe.fragment);
      return isBlank(state) ? [] : [{ ...shoe, state }];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
}

function listOtherShoes() {
  const shoes = otherShoes();
  const ids = shoes.map((shoe) => shoe.id).join();
  if (ids === listedIds) return;
  listedIds = ids;
  const items = usable(shoes).map(keptItem);
  part("#kept ul").replaceChildren(...items);
  part("#kept").hidden = !items.length;
  part("#to-kept").hidden = !items.length;
}

/** @param {ReturnType<typeof usable>[number]} shoe */
function keptItem(shoe) {
  const { dealt } = shoe.state;
  const item = part("li", copyOf("#kept-shoe"));
  const lastCards = dealt.slice(-LAST_CARDS_SHOWN).map(cardFace).join(", ");
  const time = new Date(shoe.id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const details = [shoeName(shoe.state), lastCards && `ends ${lastCards}`, shoe.id && time];
  const cards = `${plural(dealt.length, "card")} dealt`;
  write(item, { b: cards, small: details.filter(Boolean).join(" · ") });
  part("button", item).setAttribute("aria-label", `Resume the shoe with ${cards}`);
  part("button", item).addEventListener("click", () => resume(shoe));
  return item;
}
