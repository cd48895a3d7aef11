"use strict";
// Only one page of cards is ever in the document, so a report's length costs little.
const PAGE_SIZE = 25;
const byId = (id) => document.getElementById(id);
const pairs = JSON.parse(byId("pairs").textContent);
const [label, certainty, gold, wrong] = ["label", "status", "gold", "wrong"].map(byId);
const search = byId("search");
const cells = document.querySelectorAll("#confusion button");
let matching = pairs;
let start = 0;

function show(first) {
  start = first;
  const page = matching.slice(start, start + PAGE_SIZE);
  // The cards were escaped when the report was written.
  byId("cards").innerHTML = page.map((pair) => pair.card).join("");
  const range = page.length ? `${start + 1}–${start + page.length}` : "0";
  byId("shown").textContent = `${range} of ${matching.length.toLocaleString("en")}`;
  byId("previous").disabled = start === 0;
  byId("next").disabled = start + PAGE_SIZE >= matching.length;
  if (byId("cards").getBoundingClientRect().top < 0) byId("cards").scrollIntoView();
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  matching = pairs.filter(
    (pair) =>
      (!label.value || pair.label === label.value) &&
      (!certainty?.value || pair.status === certainty.value) &&
      (!gold?.value || pair.gold === gold.value) &&
      (!wrong?.checked || pair.wrong) &&
      words.every((word) => pair.text.includes(word)),
  );
  for (const cell of cells) {
    const chosen = cell.dataset.label === label.value && cell.dataset.gold === gold.value;
    cell.setAttribute("aria-pressed", chosen);
  }
  show(0);
}

for (const cell of cells) {
  cell.addEventListener("click", () => {
    const clear = cell.getAttribute("aria-pressed") === "true";
    label.value = clear ? "" : cell.dataset.label;
    gold.value = clear ? "" : cell.dataset.gold;
    wrong.checked = false;
    if (certainty) certainty.value = "";
    filter();
  });
}
for (const control of [label, certainty, gold, wrong]) control?.addEventListener("change", filter);
search.addEventListener("input", filter);
byId("previous").addEventListener("click", () => show(start - PAGE_SIZE));
byId("next").addEventListener("click", () => show(start + PAGE_SIZE));
filter();
