// Each step of a round, and each sheet, begins at the top of the page, wherever the last one was scrolled to.

const step = () => {
  const { stage } = document.getElementById("city").dataset;
  const sheet = document.getElementById("sheet");
  return sheet ? `sheet ${sheet.querySelector("h2").textContent}` : stage;
};
let shown = step();

document.addEventListener("drawn", () => {
  if (step() !== shown && step() !== "phase") scrollTo(0, 0);
  shown = step();
});
