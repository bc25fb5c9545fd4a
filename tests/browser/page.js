// Draws the table that the test serves. The seed in the address chooses its look.

const seed = Number(new URLSearchParams(location.search).get("seed"));
let drawn = (seed * 2654435761) % 2147483647;
const pick = (...options) => {
  drawn = (drawn * 48271) % 2147483647;
  return options[Math.floor(drawn / 1000) % options.length];
};

const hue = pick(140, 205, 350, 270, 170);
const fonts = ["DejaVu Sans", "Liberation Sans", "Liberation Serif", "DejaVu Serif", "Liberation Mono"];
const isCentred = pick(true, false);
const look = {
  font: `"${pick(...fonts)}"`,
  "card-font": `"${pick(...fonts)}"`,
  weight: pick("normal", "bold"),
  size: `${pick(16, 17, 19)}px`,
  index: `${pick(22, 25)}px`,
  hole: `${pick(18, 20)}px`,
  small: `${pick(12, 14)}px`,
  ink: pick("#fff", "#e8e4d8"),
  gold: pick("#ffd84a", "#fff", "#9fe8ff"),
  wall: pick("#15151c", "#2b2118", "linear-gradient(#101828, #283050)"),
  rail: pick("#4a2c12", "#222", "#555"),
  felt: pick(`hsl(${hue} 50% 26%)`, `radial-gradient(hsl(${hue} 50% 32%), hsl(${hue} 55% 16%))`),
  round: pick("50%", "260px", "30px"),
  paper: pick("#fff", "#f7f1e1"),
  back: pick("#a22", "#249", "#555"),
  button: pick("#2a62c4", "#b3401e", "#444c58"),
  flow: isCentred ? pick("column", "row") : "column",
  across: isCentred ? "center" : "flex-start",
  down: isCentred ? "center" : "flex-start",
  tilt: `${pick(0, 4, 7)}deg`,
  pose: pick("none", "perspective(700px) rotateX(18deg)"),
  deal: pick("flex-start", "center"),
  faded: pick(0.4, 1),
};
if (seed % 3 === 0) Object.assign(look, { flow: "column-reverse", across: "center", down: "center" });
for (const [name, value] of Object.entries(look)) {
  document.body.style.setProperty(`--${name}`, value);
}
const [sign, potWord, betWord] = [pick("$", ""), pick("Pot: ", "Pot ", ""), pick("Bet: ", "")];
const inks = pick(["#111", "#c01818", "#c01818", "#111"], ["#127a22", "#1848c8", "#c01818", "#111"]);
const [spread, drop] = [pick(340, 380), pick(0, 15)];

const money = (chips) => sign + chips.toLocaleString("en");
const at = (x, y, html, id = "") => `<div class="at" id="${id}" style="left:${x}px;top:${y}px">${html}</div>`;
const row = (parts, id = "") => `<div class="row" id="${id}">${parts.join("")}</div>`;
const button = (id, caption) => `<button type="button" id="${id}">${caption}</button>`;
const byId = (id) => document.getElementById(id);

function card(name) {
  if (name === "??") return '<div class="card back"></div>';
  const suit = "cdhs".indexOf(name[1]);
  return `<div class="card" style="color:${inks[suit]}">${name[0].replace("T", "10")}<span>${"♣♦♥♠"[suit]}</span></div>`;
}

function seat({ cards, stack, bet }, index, all) {
  const angle = (2 * Math.PI * index) / all.length;
  const [x, y] = [500 - spread * Math.sin(angle), 290 + drop + 185 * Math.cos(angle)];
  const kind = `seat ${index === 0 ? "hero" : ""} ${cards.length ? "" : "folded"}`;
  const wager = `<div class="bet">${bet ? betWord + money(bet) : ""}</div>`;
  return at(x, y, `<div class="${kind}">${row(cards.map(card))}${money(stack)}${wager}</div>`);
}

/** Offers the least raise and some multiples of it, each as what comes on top of a call. */
function openMenu({ price, least, most }, send) {
  const raises = [1, 2, 3, 4].map((times) => Math.min(times * (least - price), most - price));
  const offers = raises.map((raise, index) => button(`offer${index}`, `+${money(raise)}`));
  byId("controls").insertAdjacentHTML("beforeend", `<div id="menu">${offers.join("")}</div>`);
  raises.forEach((raise, index) => {
    byId(`offer${index}`).addEventListener("click", () => send(price + raise));
  });
  sendPlaces();
}

function sendPlaces() {
  const place = (control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return [control.id, screenX + x + width / 2, screenY + y + height / 2].map((it) => (it.toFixed ? Math.round(it) : it));
  };
  return fetch(`places?${[...document.querySelectorAll("button, input")].map(place).join("&")}`);
}

function controls({ turn, control, waits, version }) {
  const send = (query) => fetch(`act?${query}`);
  if (!turn) {
    // A result of any length pushes the words aside.
    const next = seed % 2 ? [button("next", "▶")] : ["Well played. ".repeat(version % 3), button("next", "Next hand")];
    byId("controls").innerHTML = waits ? row(next) : "";
    byId("next")?.addEventListener("click", () => send("next"));
    return;
  }
  const { price, least, most, step, presets } = turn;
  const isOne = control === "one-button";
  const [stay, push] = price ? [`Call ${money(price)}`, "Raise"] : ["Check", "Bet"];
  const slider = `<input type="range" id="slider" min="${isOne ? price : least}" max="${most}" step="any">`;
  const shown = '<output id="size"></output>';
  const setters = {
    field: ['<input type="text" id="field">'],
    slider: [slider, shown],
    steppers: [button("less", "−"), shown, button("more", "+")],
    presets: [...["Min", "1/2 Pot", "Pot", "Max"].map((name, index) => button(`preset${index}`, name)), shown],
    "one-button": [slider, shown],
    arrows: [shown, `<div id="arrows">${button("more", "▲")}${button("less", "▼")}</div>`],
    menu: [],
  }[control];
  const actions = [button("fold", "Fold"), button("stay", stay), least && !isOne ? button("push", push) : ""];
  const sizing = least ? row(setters, "sizing") : "";
  // The steppers share the buttons' row, and so move sideways as the captions change.
  byId("controls").innerHTML = control === "steppers" ? row([...actions, sizing]) : row(actions) + sizing;

  let size = isOne ? price : least;
  const set = (wanted) => {
    const stepped = wanted >= most ? most : Math.round(wanted / step) * step;
    size = isOne && stepped <= price ? price : Math.min(Math.max(stepped, least), most);
    if (byId("size")) byId("size").textContent = money(size);
    if (isOne) byId("stay").textContent = size > price ? push : stay;
  };
  if (least) set(size);
  if (byId("slider")) byId("slider").value = size;
  if (byId("field")) byId("field").value = size;
  byId("slider")?.addEventListener("input", (event) => set(Number(event.target.value)));
  byId("field")?.addEventListener("input", (event) => set(Number(event.target.value)));
  byId("less")?.addEventListener("click", () => set(size - step));
  byId("more")?.addEventListener("click", () => set(size + step));
  presets.forEach((preset, index) => {
    byId(`preset${index}`)?.addEventListener("click", () => set(preset));
  });
  byId("fold").addEventListener("click", () => send("fold"));
  byId("stay").addEventListener("click", () => send(isOne ? size : price));
  byId("push")?.addEventListener("click", () => (control === "menu" ? openMenu(turn, send) : send(size)));
}

let version = -1;
for (;;) {
  // The answer waits for a newer version, and the question says which one is on the screen.
  const state = await (await fetch(`state?${version}`)).json();
  if (state.version !== version) {
    const slots = look.deal === "center" ? [] : Array(5 - state.board.length).fill('<div class="card slot"></div>');
    byId("table").innerHTML =
      at(500, 215 + drop, potWord + money(state.pot), "pot") +
      at(500, 292 + drop, row([...state.board.map(card), ...slots]), "board") +
      state.seats.map(seat).join("");
    byId("table").className = seed % 5 === 0 && !state.turn ? "waiting" : "";
    controls(state);
    await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
    await sendPlaces();
    version = state.version;
  }
}
