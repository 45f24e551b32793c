import "./typed.js"; // first, so that the others find the fields filled
import "./controls.js";
import "./times.js";

document.body.dataset.ready = "";
