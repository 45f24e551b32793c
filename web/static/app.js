import "./controls.js";

document.body.dataset.ready = "";
