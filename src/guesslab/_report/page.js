// Sorting, lookups and trees. The page reads without this script. Data become text nodes only, never markup.
"use strict";

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(attributes, action, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

function sortable(table) {
  const headers = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator("en", { numeric: true });
  const number = (text) => Number(text.replaceAll(",", ""));
  headers.forEach((header, column) => {
    const compare = header.classList.contains("n") ? (a, b) => number(a) - number(b) : collator.compare;
    function sort() {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      const rows = [...table.tBodies[0].rows].map((row) => [row.cells[column].textContent, row]);
      rows.sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b)); // empty cells stay last
      table.tBodies[0].append(...rows.map(([, row]) => row));
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    }
    header.replaceChildren(button({}, sort, header.textContent));
  });
}

function saysThatItScrolls(region) {
  const hint = make("p", { class: "sideways", hidden: "" }, "Scroll for more columns →");
  region.before(hint);
  new ResizeObserver(() => requestAnimationFrame(() => (hint.hidden = region.scrollWidth <= region.clientWidth))).observe(region);
}

function lookup(prompt, { tables, missing }) {
  const input = make("input", { type: "search", "aria-label": prompt, autocapitalize: "none", spellcheck: "false" });
  const answers = make("div", { class: "answers", "aria-live": "polite" });
  const fold = (text) => text.normalize("NFC").toUpperCase().replaceAll("İ", "I").replace(/[\s,]+/g, ",");
  const folded = tables.map((table) => table.keys.map(fold));

  // A second line is a command, in which {} stands for the word.
  function fact(text, word) {
    const [words, command] = text.split(/\n(.*)/s);
    const quoted = /^[\p{L}\p{N},]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
    return make("dd", {}, words, ...(command ? [make("code", {}, command.replace("{}", () => quoted))] : []));
  }

  function answer({ title, keys, columns }, index) {
    const typed = input.value.trim();
    const row = keys.includes(typed) ? keys.indexOf(typed) : folded[index].indexOf(fold(typed));
    if (row < 0) {
      const start = fold(typed);
      const near = keys.filter((_, place) => folded[index][place].startsWith(start));
      const hint = near.length ? `Starting so: ${near.slice(0, 8).join(", ")}${near.length > 8 ? ", …" : ""}` : missing;
      return make("div", {}, make("h4", {}, title), make("p", {}, hint));
    }
    const facts = columns.map(({ name, texts, rows }) => [name, texts[rows[row]]]).filter(([, text]) => text);
    const list = make("dl", {}, ...facts.flatMap(([name, text]) => [make("dt", {}, name), fact(text, keys[row])]));
    return make("div", {}, make("h4", {}, `${keys[row]}: ${title}`), list);
  }

  input.placeholder = tables[0].keys[0];
  input.addEventListener("input", () => answers.replaceChildren(...(input.value.trim() ? tables.map(answer) : [])));
  return [input, answers];
}

// A node is [move, {reply: node}], and a reply that ends the game leads to 0.
function endings([move, branches]) {
  return Object.values(branches).flatMap((node) => (node ? endings(node) : [move]));
}

function tree(prompt, { trees, colours }) {
  const choice = make("select", { "aria-label": "Which tree" }, ...trees.map(({ title }) => make("option", {}, title)));
  const board = make("div", {});
  const status = make("p", { "aria-live": "polite" });
  const next = button({ class: "action" }, advance, "Next guess");
  const back = button({ class: "action" }, retreat, "Back");
  const restart = button({ class: "action" }, start, "Start again");
  const green = colours.length - 1;
  let turns = []; // each has its node, its row of tiles, and the colour of each tile by number

  function play(node) {
    const letters = [...node[0]];
    const wasGreen = (place) => (turn) => turn.marks[place] === green && [...turn.node[0]][place] === letters[place];
    const marks = letters.map((_, place) => (turns.some(wasGreen(place)) ? green : 0));
    const tiles = letters.map((letter, place) => {
      const name = make("small", {});
      const tile = button({}, cycle, letter, name);
      function cycle() {
        paint(marks[place] + 1);
        show();
      }
      function paint(mark) {
        marks[place] = mark % colours.length;
        name.textContent = colours[marks[place]][1];
        tile.className = `tile ${name.textContent}`;
      }
      paint(marks[place]);
      return tile;
    });
    turns.push({ node, marks, row: make("div", { class: "tiles", dir: "auto" }, ...tiles) });
    board.append(turns.at(-1).row);
    show();
  }

  function show() {
    for (const turn of turns) for (const tile of turn.row.children) tile.disabled = turn !== turns.at(-1);
    back.setAttribute("aria-disabled", turns.length === 1);
    const { node } = turns.at(-1);
    const left = endings(node).sort();
    const fit = `${left.length.toLocaleString("en")} answers fit${left.length <= 12 ? `: ${left.join(", ")}` : ""}.`;
    const advice = `${fit} Guess ${node[0]}, and give each letter its colour.`;
    status.textContent = left.length === 1 ? `The answer is ${left[0]}.` : advice;
  }

  // A row is judged only here, since its colours mean nothing until the player has set them all.
  function advance() {
    const { node, marks } = turns.at(-1);
    const following = node[1][marks.map((mark) => colours[mark][0]).join("")];
    if (following) {
      play(following);
      turns.at(-1).row.firstChild.focus();
    } else {
      status.textContent = following === 0 ? `Solved with guess ${turns.length}.` : "No answer gives these colours.";
    }
  }

  function retreat() {
    if (turns.length > 1) turns.pop().row.remove();
    show();
  }

  function start() {
    turns = [];
    board.replaceChildren();
    play(trees[choice.selectedIndex].root);
  }

  choice.addEventListener("change", start);
  start();
  return [choice, board, status, next, back, restart];
}

// Not every browser unfolds what a link points into.
function unfold() {
  const target = document.querySelector(":target");
  if (!target?.closest("details:not([open])")) return;
  for (let fold; (fold = target.closest("details:not([open])")); ) fold.open = true;
  target.scrollIntoView();
}

document.querySelectorAll("table").forEach(sortable);
document.querySelectorAll(".scroll").forEach(saysThatItScrolls);
for (const [kind, build] of Object.entries({ lookup, tree })) {
  for (const widget of document.querySelectorAll(`.widget.${kind}`)) {
    const data = JSON.parse(widget.querySelector("script").textContent);
    widget.querySelector(".fallback").replaceWith(...build(widget.querySelector(".prompt").textContent, data));
  }
}
addEventListener("hashchange", unfold);
unfold();
