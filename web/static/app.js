import "./typed.js"; // first, so that the others find the fields filled
import "./controls.js";
import "./times.js";
import "./voice.js";

document.body.dataset.ready = "";
