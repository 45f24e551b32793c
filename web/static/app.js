import "./typed.js"; // first, so that the others find the fields filled
import "./controls.js";

document.body.dataset.ready = "";
