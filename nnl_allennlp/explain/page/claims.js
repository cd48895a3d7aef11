"use strict";
// The page reads without this script, which adds the highlight, the filter and the arrow keys.
const claims = [...document.querySelectorAll(".claim")];
const source = document.querySelector("#source .pane");
const marksOf = (claim) => source.querySelectorAll(`a[href="#${claim.id}"]`);
let chosen = null;

function highlight(claim, on) {
  for (const mark of marksOf(claim)) {
    for (const words of source.querySelectorAll(`[data-anchor="${mark.dataset.of}"]`)) {
      words.dataset.label = mark.dataset.label;
      words.classList.toggle("chosen", on);
    }
    mark.classList.toggle("chosen", on);
    mark.tabIndex = on ? 0 : -1; // Tab leads from the evidence back to its claim
  }
}

// Scrolls the source alone. On a narrow screen it has no scroll of its own, and nothing moves.
function reveal(sentence) {
  const [box, pane] = [sentence, source].map((element) => element.getBoundingClientRect());
  if (box.top < pane.top || box.bottom > pane.bottom) {
    source.scrollTop += box.top - pane.top - pane.height / 4;
  }
}

function choose(claim) {
  if (claim === chosen) return;
  if (chosen) {
    chosen.open = false;
    highlight(chosen, false);
  }
  chosen = claim;
  if (!claim) return;
  claim.open = true;
  highlight(claim, true);
  claim.firstElementChild.scrollIntoView({ block: "nearest" });
  const first = claim.querySelector("a.cite");
  if (first) reveal(document.querySelector(first.hash));
}

function show(label) {
  document.querySelector(`input[value="${label}"]`).checked = true;
  for (const claim of claims) claim.hidden = label !== "" && claim.dataset.label !== label;
  if (chosen?.hidden) choose(null);
}

function visit(claim) {
  if (claim.hidden) show("");
  choose(claim);
  claim.firstElementChild.focus();
}

for (const claim of claims) {
  claim.addEventListener("toggle", () => {
    if (claim.open) choose(claim);
    else if (claim === chosen) choose(null);
  });
  claim.firstElementChild.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const shown = claims.filter((other) => !other.hidden);
    event.preventDefault();
    visit(shown[shown.indexOf(claim) + step] ?? claim);
  });
}
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#claim-"]');
  if (!link) return;
  event.preventDefault();
  visit(document.querySelector(link.hash));
});
document.querySelector("fieldset")?.addEventListener("change", (event) => show(event.target.value));
