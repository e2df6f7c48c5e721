// The figures can be taken away as CSV, as a link or as a command line.

import { commandOf } from "./command.js";
import { csvOf } from "./csv.js";
import { DATA } from "./data.js";
import { html, query } from "./dom.js";
import { current } from "./store.js";
import { addQuickView } from "./views.js";

export function setUpSharing() {
  query("#download").addEventListener("click", download);
  query("#copy-link").addEventListener("click", () => {
    // The address itself may have fallen behind the shoe.
    copy("link", location.href.split("#")[0] + current.fragment);
  });
  query("#copy-command").addEventListener("click", () => {
    const files = DATA.files.map(([, file]) => file).join(" and ");
    const command = commandOf(current.state, current.bets);
    copy("command", command, files && ` It reads ${files}, which this page was made with.`);
  });
  // What was copied is stale once the shoe changes.
  addQuickView(({ bets }) => {
    showCopied("", "");
    for (const button of ["#download", "#copy-command"]) {
      query(button).toggleAttribute("disabled", !bets.length);
    }
  });
}

function download() {
  const file = new Blob([csvOf(current.allOdds, current.shoe)], { type: "text/csv;charset=utf-8" });
  const href = URL.createObjectURL(file);
  html("a", { href, download: "baccarat-odds.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} what
 * @param {string} text
 */
async function copy(what, text, remark = "") {
  try {
    await navigator.clipboard.writeText(text);
    showCopied(`The ${what} is copied.${remark}`, text);
  } catch {
    showCopied(`The browser did not allow copying, so copy the ${what} below.${remark}`, text);
    getSelection()?.selectAllChildren(query("#copied"));
  }
  query("#copied").scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} words
 * @param {string} text
 */
function showCopied(words, text) {
  query("#copy-news").textContent = words;
  query("#copied").textContent = text;
}
