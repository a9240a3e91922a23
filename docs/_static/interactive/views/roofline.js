// The recorded rungs under the roof of one level of memory, and a kernel to move about.
Views.roofline = {
  INTENSITIES: Lists.round(0.1, 1000),
  CARD_COLOURS: ["grey", "green", "red"],

  controls(data) {
    const intensity = (measured) =>
      Control.quantity(
        "intensity",
        say("FLOPs per byte", "FLOP/字节"),
        this.INTENSITIES,
        measured,
        0.5,
        Format.digits,
      );
    if (!data) return [intensity()];
    const levels = [
      ["l1", say("L1 and shared", "L1 与共享内存")],
      ["dram", say("Device memory", "设备内存")],
    ];
    const rungs = data.rungs.map(({ name }, i) => [i, `${i + 1} ${name}`]);
    return [
      {
        ...Control.choice("rung", say("Kernel", "核函数"), rungs, 2),
        resets: ["intensity"],
      },
      {
        ...Control.choice("level", say("Bytes from", "字节来自"), levels),
        resets: ["intensity"],
      },
      ({ rung, level }) => intensity(data.rungs[rung][level]),
    ];
  },

  /// Another card's roof and rungs, at the intensities that were counted on the H100.
  beside({ card, rates, roofs }, colour, plot, across, rungs, { rung, level }) {
    const [peak, bandwidth] = roofs[level] ?? [];
    const ceiling = (at) => [at, Models.roofline.ceiling(at, bandwidth, peak).rate];
    const roof = peak ? [across.low, peak / bandwidth, across.high].map(ceiling) : [];
    const dot = (rate, i) =>
      rate
        ? Draw.dot(plot.X(rungs[i][level]), plot.Y(rate), 4, `${colour} hollow`)
        : [];
    return {
      roof: plot.curve(roof, `${colour} dashed`),
      dots: rates.map(dot),
      key: [`ring ${colour}`, card],
      fact: [card, rates[rung] ? Format.flops(rates[rung]) : "—"],
    };
  },

  /// Where each point's number goes: the nearest spot that covers no point or number.
  badges(places) {
    const turns = [0, 4, 1, 3, 2, 7, 5, 6].map((eighths) => (eighths * Math.PI) / 4);
    const taken = [];
    for (const [x, y] of places) {
      const spots = [18, 34, 50].flatMap((far) =>
        turns.map((turn) => [x + far * Math.cos(turn), y + far * Math.sin(turn)]),
      );
      const isFree = ([u, v]) =>
        [...places, ...taken].every(([a, b]) => Math.hypot(a - u, b - v) > 16.5);
      taken.push(spots.find(isFree) ?? spots[0]);
    }
    return taken;
  },

  draw({ rung, level = "l1", intensity }, data, width) {
    const model = Models.roofline;
    const bandwidth = level === "l1" ? model.L1_BANDWIDTH : data.bandwidth;
    const ceiling = (at) => model.ceiling(at, bandwidth);
    const { rate, ridge, byMemory } = ceiling(intensity);
    const rungs = data?.rungs ?? [];
    const title = say("Arithmetic intensity (FLOP per byte)", "算术强度（FLOP/字节）");
    const intensities = [...this.INTENSITIES, ...rungs.map((each) => each[level])];
    const across = { ...Draw.logAxis(intensities, Format.digits), title };
    const rates = [1e11, model.PEAK, ...rungs.map((each) => each.rate)];
    const cards = data?.others ?? [];
    rates.push(...cards.flatMap((card) => card.rates).filter(Boolean));
    const plot = Draw.plot({ y: 0, width, height: 340, margin: 34 }, across, {
      ...Draw.logAxis(rates, (value) => Format.digits(value / 1e12)),
      title: "TFLOP/s",
    });
    const roof = [across.low, ridge, across.high].map((at) => [at, ceiling(at).rate]);
    const places = rungs.map((each) => [plot.X(each[level]), plot.Y(each.rate)]);
    const badges = this.badges(places);
    const point = (i) => [
      Draw.lines([[places[i], badges[i]]], "blue"),
      Draw.dot(...places[i], 2.5, "blue solid"),
      Draw.dot(...badges[i], 8, i === rung ? "blue solid" : "blue", { rung: i }),
      Draw.text(...badges[i], i + 1, i === rung ? "tiny bold inverse" : "tiny"),
    ];
    const others = cards.map((card, i) =>
      this.beside(card, this.CARD_COLOURS[i % 3], plot, across, rungs, { rung, level }),
    );
    const measured = others.length ? "H100" : say("Measured", "实测");
    const me = rungs[rung];
    const itsRoof = me && ceiling(me[level]).rate;
    const [peak, slope] = [Format.flops(model.PEAK), Format.bandwidth(bandwidth)];
    return {
      height: 340,
      shapes: [
        plot.frame,
        others.map((each) => each.roof),
        plot.curve(roof.slice(0, 2), "orange thick"),
        plot.curve(roof.slice(1), "purple thick"),
        plot.handles("intensity", this.INTENSITIES),
        me
          ? plot.curve(
              [
                [me[level], me.rate],
                [me[level], itsRoof],
              ],
              "blue dashed",
            )
          : [],
        others.map((each) => each.dots),
        Lists.of(rungs.length)
          .filter((i) => i !== rung)
          .map(point),
        plot.ring(intensity, rate),
        me ? point(rung) : [],
      ],
      keys: [
        ["line orange", slope],
        ["line purple", peak],
        ["ring", say("The ceiling at this intensity", "这一算术强度下的上限")],
        ...(me ? [["dot blue", measured]] : []),
        ...others.map((each) => each.key),
      ],
      facts: [
        [say("Ceiling", "上限"), Format.flops(rate)],
        [
          say("Set by", "受限于"),
          byMemory ? say("Bandwidth", "带宽") : say("Arithmetic", "运算"),
        ],
        ...(me
          ? [
              [say("Measured on the H100", "H100 实测"), Format.flops(me.rate)],
              [
                say("Room to gain, at most", "最多还能快"),
                Format.times(rate / me.rate),
              ],
            ]
          : []),
        ...others.map((each) => each.fact),
      ],
      note:
        say(
          `The roof is the H100's specification. Its ridge is at ${Format.digits(ridge)} FLOPs per byte.`,
          `屋顶取自 H100 的规格，屋脊点在 ${Format.digits(ridge)} FLOP/字节处。`,
        ) +
        (others.length
          ? say(
              " Other cards have dashed roofs, and their dots borrow the bytes counted on the H100.",
              "虚线是其他显卡的屋顶，它们的点借用 H100 上测得的字节数。",
            )
          : ""),
    };
  },
};
