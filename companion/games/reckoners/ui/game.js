// Each step of a round begins at the top of the page, wherever the last one was scrolled to.

const stage = () => document.getElementById("city").dataset.stage;
let shown = stage();

document.addEventListener("drawn", () => {
  if (stage() !== shown && stage() !== "phase") scrollTo(0, 0);
  shown = stage();
});
