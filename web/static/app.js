import "./controls.js";
import "./times.js";

document.body.dataset.ready = "";
