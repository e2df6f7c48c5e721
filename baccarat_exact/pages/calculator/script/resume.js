// The offer to take up the shoe that was last followed on this device.

import { part } from "./dom.js";
import { keptOnDevice } from "./keeping.js";
import { fragmentOf, Link } from "./link.js";
import { Refusal, some } from "./refusal.js";
import { AS_MADE } from "./state.js";
import { attempt, enter, follow, scene } from "./store.js";

/** It stands until it is answered, so that a hasty first tap loses nothing. A link gets none. */
export function offerToResume() {
  const [kept, blank] = [keptOnDevice(), fragmentOf(AS_MADE)];
  const state = scene.fragment === blank && stateIfUsable(kept);
  if (!state || fragmentOf(state) === blank) return;

  const offer = part("#offer");
  offer.hidden = false;
  part("p", offer).textContent =
    `Your last shoe is kept, with ${some(state.dealt.length, "card")} dealt.`;
  part("#resume").addEventListener("click", () => attempt(() => enter(follow(kept), "Resumed.")));
  for (const button of offer.querySelectorAll("button")) {
    button.addEventListener("click", () => offer.remove());
  }
}

/**
 * What was kept may come from an earlier page in the same file, and not suit this one.
 * @param {string} fragment
 */
function stateIfUsable(fragment) {
  try {
    return new Link(fragment).state;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
