// Puts icons on the general editor's keys for an Epic's row, and lays them out as the game's keypad is.

const editor = document.getElementById("editor");
const keys = new Map([...document.getElementById("keys").children].map((key) => [key.dataset.words, key]));

function dress() {
  const plain = [...editor.querySelectorAll(":is(.keypad, .chosen) > button:not(.key)")];
  for (const [words, key] of keys) {
    for (const button of plain.filter((each) => [words, `${words} ✕`].includes(each.textContent))) {
      button.classList.add("key");
      button.replaceChildren(...key.cloneNode(true).children);
      if (button.parentNode.matches(".chosen")) continue;
      button.setAttribute("aria-label", words);
      button.parentNode.append(button);
    }
  }
}

new MutationObserver(dress).observe(editor, { childList: true, subtree: true });
