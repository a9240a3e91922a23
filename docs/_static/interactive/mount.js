// Puts a live figure in the place of each static picture, and redraws it as it is used.
const Figure = {
  STILL_WIDTH: 640,

  /// The picture and all that goes with it, as lines of HTML.
  lines(view, data, chosen, width) {
    const { controls, state } = Control.settle(view, data, chosen);
    const { height, shapes, keys, facts, note } = view.draw(state, data, width);
    const { element, escape } = Draw;
    const setting = ({ key, label, text, origin }) =>
      `${label}${say(": ", "：")}${text(state[key])}` +
      (origin ? say(` (${origin(state[key])})`, `（${origin(state[key])}）`) : "");
    const tall = Math.ceil(height);
    return {
      settings: [escape(controls.map(setting).join(" · "))],
      scrolls: [
        `<svg viewBox="-1 -1 ${width + 2} ${tall + 2}" width="${width + 2}"` +
          ` style="--width:${width}" aria-hidden="true">`,
        ...shapes.flat(Infinity),
        "</svg>",
      ],
      keys: keys.map(
        ([classes, text]) => `<span><i class="${classes}"></i>${escape(text)}</span>`,
      ),
      facts: facts.map(
        ([name, text]) =>
          `<div>${element("span", {}, name)} ${element("b", {}, text)}</div>`,
      ),
      basis: [escape(note ?? "")],
    };
  },

  /// What a page holds before any script runs. It uses no recorded result.
  still(name) {
    const parts = Figure.lines(Views[name], null, {}, Figure.STILL_WIDTH);
    return Object.entries(parts)
      .flatMap(([part, lines]) => [
        `<div class="${part}">`,
        ...lines.filter((line) => !line.includes('class="handle"')),
        "</div>",
      ])
      .map((line) => line.replace(/ data-sets="[^"]*"/, ""));
  },

  mount(root) {
    const { make } = Widget;
    const view = Views[root.dataset.figure];
    const data = JSON.parse(root.dataset.recorded);
    const part = (name) => root.querySelector(`.${name}`);
    let [chosen, width, player] = [{}, 0, null];

    const redraw = () => {
      const { controls, state } = Control.settle(view, data, chosen);
      controls.forEach((control, i) => shows[i](control, state[control.key]));
      for (const [name, lines] of Object.entries(
        Figure.lines(view, data, chosen, width),
      )) {
        part(name).innerHTML = lines.join("");
      }
    };
    const set = (values) => {
      for (const { resets = [] } of controls.filter(({ key }) => key in values)) {
        for (const key of resets) delete chosen[key];
      }
      Object.assign(chosen, values);
      redraw();
    };

    const { controls } = Control.settle(view, data, chosen);
    const panel = make("div", { className: "controls" });
    const shows = controls.map((control) => {
      const id = `${root.id}-${control.key}`;
      const [row, show] = Widget[control.kind](control, id, set);
      row.dataset.key = control.key;
      panel.append(row);
      if (control.milliseconds) {
        const input = row.querySelector("input");
        player = Widget.player(input, control.milliseconds, part("facts"));
        row.append(player.button);
      }
      return show;
    });
    const reset = () => {
      player?.stop();
      chosen = {};
      redraw();
    };
    const properties = { type: "button", className: "reset", onclick: reset };
    panel.prepend(make("button", properties, say("Reset", "重置")));
    root.prepend(panel);
    root.classList.add("live");
    Object.assign(part("facts"), { ariaLive: "polite", ariaAtomic: "true" });

    const point = ({ target }) =>
      target.dataset.sets && set(JSON.parse(target.dataset.sets));
    part("scrolls").onclick = point;
    part("scrolls").onpointermove = (event) =>
      event.pointerType === "mouse" && event.buttons === 1 && point(event);

    // A picture is drawn for the room it has, so that its labels never shrink.
    const fit = () => {
      const room = Math.min(Math.max(root.clientWidth - 2, 280), 720);
      if (room === width) return;
      width = room;
      redraw();
    };
    fit();
    addEventListener("resize", fit);
  },
};

document.addEventListener("DOMContentLoaded", () =>
  document.querySelectorAll("[data-figure]").forEach(Figure.mount),
);
