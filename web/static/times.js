// Shows each <time> in the reader's own time zone and words.

function localise() {
  for (const element of document.querySelectorAll("time[datetime]")) {
    const moment = new Date(element.getAttribute("datetime"));
    if (!Number.isNaN(moment.getTime()))
      element.textContent = moment.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

document.addEventListener("drawn", localise);
localise();
