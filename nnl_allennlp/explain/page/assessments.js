"use strict";
// The page reads without this script, which adds the filter.
document.querySelector("fieldset").addEventListener("change", ({ target: { value } }) => {
  for (const answer of document.querySelectorAll(".answer")) {
    answer.hidden = value !== "" && answer.dataset.label !== value;
  }
});
