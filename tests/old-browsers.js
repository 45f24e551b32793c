// Holds the pages' scripts and styles to the oldest browsers that they are for, by MDN's compatibility data.
// A call through `?.(` is allowed, and so is a use whose comment says why, after "newer browsers:".

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const OLDEST = { safari: 15, safari_ios: 15, chrome: 100 };

// An old browser that ignores these loses only polish.
const POLISH = ["user-select", "accent-color", "scrollbar-width", "-webkit-tap-highlight-color"];

const works = ({ __compat }) =>
  Object.entries(OLDEST).every(([browser, oldest]) =>
    [__compat?.support[browser] ?? []]
      .flat()
      .some((each) => !each.prefix && !each.flags && parseFloat(String(each.version_added).replace("≤", "")) <= oldest),
  );
const tooNew = (features) => Object.keys(features).filter((name) => name !== "__compat" && !works(features[name]));
const any = (names) => `(${names.filter((name) => /^[\w-]+$/.test(name)).join("|")})`;

// Types are not known here, so a member counts only if no interface that a page meets has an old one of that name.
const interfaces = Object.values({ ...api, ...javascript.builtins }).filter(works);
const members = interfaces
  .flatMap((each) => Object.entries(each))
  .map(([name, its]) => [name.replace("_static", ""), its]);
const old = new Set(members.filter(([, its]) => works(its)).map(([name]) => name));
const newMembers = members.map(([name]) => name).filter((name) => !old.has(name) && name !== "resize"); // ours too
const functions = { ...css.types, ...css.types.color, ...css.types.image };

const RULES = {
  js: ["\\.inert\\b", `\\.${any(newMembers)}\\(`, `(?<![\\w.])${any(tooNew({ ...api, ...javascript.builtins }))}\\(`],
  css: [
    `^\\s*${any(tooNew(css.properties).filter((name) => !POLISH.includes(name)))}:`,
    `:${any(tooNew(css.selectors))}\\b(?![\\w-])`,
    `(?<![\\w-])${any(tooNew(functions))}\\(`,
    `@${any(tooNew(css["at-rules"]))}\\b`,
    "\\d([dsl]v[hw]|cq[whib]|cqm(in|ax)|lh)\\b",
    "^\\s*&",
  ],
};

const folders = ["web/static", ...readdirSync("companion/games").map((game) => `companion/games/${game}/ui`)];
for (const folder of folders.filter((each) => !each.includes("__"))) {
  for (const name of readdirSync(folder)) {
    const lines = readFileSync(`${folder}/${name}`, "utf8").split("\n");
    for (const rule of (RULES[name.split(".").pop()] ?? []).map((each) => new RegExp(each))) {
      lines.forEach((line, place) => {
        if (!rule.test(line) || `${lines[place - 1]}${line}`.includes("newer browsers:")) return;
        console.log(
          `${folder}/${name}:${place + 1}: ${line.match(rule)[0].trim()} is too new for Safari 15 or Chrome 100`,
        );
        process.exitCode = 1;
      });
    }
  }
}
