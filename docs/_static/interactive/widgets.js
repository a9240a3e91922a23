// The elements through which a reader sets a figure's controls.
const Widget = {
  make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  },

  /// Each kind of control gives its element, and a function that shows a setting.
  choice({ key, label, values, text }, id, set) {
    const { make } = Widget;
    const radio = (value) =>
      make("input", { type: "radio", name: id, onchange: () => set({ [key]: value }) });
    const radios = values.map(radio);
    const options = radios.map((each, i) =>
      make("label", {}, each, make("span", {}, text(values[i]))),
    );
    const isLong = values.map(text).join("").length > 24;
    const row = make(
      "div",
      {
        className: isLong ? "choice long" : "choice",
        role: "radiogroup",
        ariaLabel: label,
      },
      make("span", {}, label),
      make("div", {}, ...options),
    );
    return [row, (_, value) => (radios[values.indexOf(value)].checked = true)];
  },

  slider({ key, label, values, origin, milliseconds }, id, set) {
    const { make } = Widget;
    const input = make("input", { type: "range", id, min: 0 });
    const [number, tag] = [make("b"), make("small")];
    const shown = make("span", { ariaHidden: "true" }, number, tag);
    // A finger cannot pick one value of many. A keyboard has its arrows for that.
    if (milliseconds || (values.length > 24 && !origin)) {
      const nudge = (sign, by) => {
        const onclick = () => {
          input.valueAsNumber += by;
          input.dispatchEvent(new Event("input"));
        };
        return make("i", { onclick }, sign);
      };
      shown.className = "nudged";
      shown.replaceChildren(nudge("−", -1), number, nudge("+", 1));
    }
    const name = make("label", { htmlFor: id }, label);
    const row = make("div", { className: "slider" }, name, input, shown);
    const show = ({ values, text, origin, milliseconds }, value) => {
      const last = values.length - 1;
      input.max = last;
      input.value = values.indexOf(value);
      // Steps that were played to the end stay at the end, wherever that moves.
      const at = (i) => (milliseconds && i === last ? Infinity : values[i]);
      input.oninput = () => set({ [key]: at(input.valueAsNumber) });
      number.textContent = text(value);
      tag.textContent = origin?.(value) ?? "";
      input.ariaValueText = `${number.textContent} ${tag.textContent}`.trim();
    };
    return [row, show];
  },

  /// Moves a slider to its end, until the button is pressed again or `stop` is called.
  player(input, milliseconds, facts) {
    let timer = 0;
    const button = Widget.make("button", { type: "button", className: "play" });
    const run = (wanted) => {
      clearInterval(timer);
      timer = wanted
        ? setInterval(() => move(input.valueAsNumber + 1), milliseconds)
        : 0;
      button.textContent = wanted ? say("Pause", "暂停") : say("Play", "播放");
      facts.ariaLive = wanted ? "off" : "polite"; // Do not read out every step.
    };
    const move = (step) => {
      if (step >= Number(input.max)) run(false);
      input.value = step;
      input.oninput();
    };
    button.onclick = () => {
      run(!timer);
      if (timer && input.value === input.max) move(0);
    };
    run(false);
    input.addEventListener("input", () => run(false));
    return { button, stop: () => run(false) };
  },
};
