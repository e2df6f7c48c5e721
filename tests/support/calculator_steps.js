// This works the calculator's own controls from inside the page, which is far quicker than a real hand.
// A step is [selector] for a click, or [selector, text] for an entry.
async (sessions) => {
  const find = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];

  // Changing the address and the storage is slow, so only a link is let through.
  history.replaceState = () => {};
  Storage.prototype.setItem = () => {};
  const follow = (fragment) => {
    if (location.hash.slice(1) !== fragment) {
      History.prototype.replaceState.call(history, null, "", `#${fragment}`);
    }
    dispatchEvent(new Event("hashchange"));
  };

  const take = ([selector, text]) => {
    const control = find(selector);
    if (!control || control.disabled) return;
    if (text === undefined) return control.click();
    control.value = text;
    if (control.form) control.form.requestSubmit();
    else control.dispatchEvent(new Event("change"));
  };

  let file, copied;
  URL.createObjectURL = (blob) => (file = blob);
  HTMLAnchorElement.prototype.click = () => {};
  navigator.clipboard.writeText = (text) => new Promise(() => (copied = text));
  for (const opener of all(".opener[aria-expanded=false]")) {
    if (/^(Banker|Tie) /.test(opener.textContent.trim())) opener.click();
  }
  find("main").hidden = true; // Most of the time would go in drawing it.

  const ends = [];
  for (const { fragment, steps } of sessions) {
    follow(fragment);
    steps.forEach(take);
    while (find("#bets [aria-busy]")) await new Promise((done) => setTimeout(done));
    find("#download").click();
    find("#copy-command").click();
    const command = copied;
    find("#copy-link").click();
    ends.push({
      message: find("#message").textContent,
      notice: find("#notice").textContent,
      evs: Object.fromEntries(all("[data-bet]").map(({ dataset }) => [dataset.bet, dataset.evExact])),
      csv: await file.text(),
      command,
      fragment: copied.split("#")[1],
    });
  }
  return ends;
}
