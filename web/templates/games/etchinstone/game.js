// A new encounter or a newly named hand starts at the top of the page, however far down the last tap was.

const scene = () => document.getElementById("road")?.dataset.scene;
let shown = scene();

document.addEventListener("drawn", () => {
  if (scene() !== shown) scrollTo(0, 0);
  shown = scene();
});
