// A new encounter or a newly named hand starts at the top of the page, however far down the last tap was.
// Naming a hand starts at its list of cards, which would otherwise lie under the dock.

const scene = () => document.getElementById("road")?.dataset.scene;
const naming = () => document.getElementById("naming");
let shown = scene();
let wasNaming = Boolean(naming());

document.addEventListener("drawn", () => {
  if (scene() !== shown || (wasNaming && !naming())) scrollTo(0, 0);
  else if (!wasNaming) naming()?.scrollIntoView();
  shown = scene();
  wasNaming = Boolean(naming());
});
