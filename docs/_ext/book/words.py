"""The words that the extension puts on a page, in English and in Chinese."""

WORDS = {
    "title": ("Superstep", "超步"),
    "search": ("Search…", "搜索……"),
    # Boxes
    "predict": ("Predict before you look", "先预测，再看结果"),
    "misconception": ("Common misconception", "常见误区"),
    "exercise": ("Exercise {number}", "练习 {number}"),
    "CPU executor": ("CPU executor", "CPU 执行器"),
    "unrecorded": ("[not recorded yet]", "［尚未记录］"),
    "draft": (
        "This chapter's programs have not yet run on a GPU. Their output and timings "
        "are missing, and what the text says about them has not been checked.",
        "本章的程序还没有在 GPU 上运行过。它们的输出和计时暂缺，"
        "正文中与此有关的说法也尚未核对。",
    ),
    "answer": ("Answer", "答案"),
    "hint": ("Hint", "提示"),
    "solution": ("Solution", "参考解答"),
    "titled": ("{kind}: ", "{kind}："),
    # Listings and output
    "changes": ("marked: changes from {file}", "标出的行：相对 {file} 的改动"),
    "status": ("exit status {status}", "退出码 {status}"),
    # Downloads
    "download": ("Download", "下载"),
    "notebook": ("Notebook for Jupyter or Colab", "Jupyter / Colab 笔记本"),
    "examples": ("Examples, one file each", "单文件示例"),
    # Interactive figures
    "try it": ("Try it", "动手试试"),
    "no scripts": (
        "With JavaScript, you can change this figure and see any measurements in it.",
        "启用 JavaScript 后，可以操作这幅图，并看到其中的实测数据（如果有）。",
    ),
    # Results
    "rung": ("Version", "版本"),
    "case": ("Size", "规模"),
    "library": ("Superstep library", "Superstep 库"),
    "vendor": ("NVIDIA library", "NVIDIA 库"),
    # What `:vendor: NAME` shows, where the name is a word and not a product.
    "peer pageable": ("pageable memory", "可分页内存"),
    "copy": ("Device copy", "设备内复制"),
    "copy_graph": ("Device copy, as a graph", "设备内复制（CUDA 图）"),
    "time": ("Time", "耗时"),
    "bandwidth": ("Bandwidth", "带宽"),
    "flops": ("Arithmetic rate", "运算速率"),
    "updates": ("Cell updates", "格点更新速率"),
    "share": ("Share of peak", "占峰值带宽"),
    "speedup": ("Speed-up over {baseline}", "加速比（基准：{baseline}）"),
    "roof": (
        "{card}'s roof: {bandwidth} and {flops}",
        "{card} 的屋顶：{bandwidth}，{flops}",
    ),
    "borrowed bytes": (
        "A card with no counters of its own is placed by the bytes counted on the "
        "{card}. Its caches, and the kernel that NVIDIA's library picks, may differ.",
        "没有计数器记录的显卡，横坐标借用 {card} 上测得的字节数。"
        "它的缓存和 NVIDIA 库所选的核函数都可能不同。",
    ),
    "intensity": ("Arithmetic intensity (FLOP per byte)", "算术强度（FLOP/字节）"),
    "log": ("logarithmic scale", "对数刻度"),
    "lower": ("lower is better", "越小越好"),
    "higher": ("higher is better", "越大越好"),
    "yours": ("{gpu} (yours)", "{gpu}（你的显卡）"),
    "just yours": ("Yours", "你的"),
    "measured beside": ("measured on the {card}'s machine", "{card} 所在机器实测"),
    "measured on": ("measured on {card}", "{card} 实测"),
    "dash": (
        "— not measured: this version does not take this size, or did not run here.",
        "— 表示未测量：该版本不处理这一规模，或未在这块显卡上运行。",
    ),
    "smaller": (
        "† {card}: measured at {size}, because {wanted} did not fit in memory.",
        "† {card}：内存放不下 {wanted}，改测 {size}。",
    ),
    "no plot": ("Its recording has nothing to plot.", "它的记录里没有可画的数据。"),
    "text is of": (
        "The text describes the {card}.",
        "文字说明针对的是 {card}。",
    ),
    "driver": ("driver {driver}", "驱动 {driver}"),
    "median": ("median of repeated runs", "取多次重复的中位数"),
    "timing queued": (
        "calls queued back to back, timed by CUDA events",
        "连续排队调用，CUDA 事件计时",
    ),
    "timing graph": (
        "calls replayed as a CUDA graph, timed by CUDA events",
        "以 CUDA 图重放，CUDA 事件计时",
    ),
    "timing alone": (
        "one call and the wait for it, timed by the wall clock",
        "单次调用并等待完成，墙钟计时",
    ),
    # The scoreboard, and the page of all results
    "task": ("Task, and its peer", "任务与对照实现"),
    "worst": ("Worst", "最差"),
    "middle": ("Median", "中位数"),
    "best": ("Best", "最好"),
    "losses": ("Slower in", "落后次数"),
    "spread": (
        "{count} measurements, from {worst} to {best}",
        "共 {count} 项测量，从 {worst} 到 {best}",
    ),
    "explained": ("Explained in: ", "讲解见："),
    "repeat": ("To repeat it: ", "复现命令："),
    "counters": ("Profiler counters: {name}", "性能计数器：{name}"),
    "outputs": ("Recorded output ({count})", "记录的程序输出（{count} 份）"),
    "not run": ("Not yet run on a GPU.", "还没有在 GPU 上运行过。"),
    "stale": (
        "The code has changed since this was recorded.",
        "记录此结果之后，代码已有改动。",
    ),
}

# Sphinx and the theme have no Chinese for these.
THEME_LABELS = {
    "Color mode": "颜色模式",
    "Link to this definition": "此定义的链接",
    "Link to this equation": "此公式的链接",
    "Link to this heading": "此标题的链接",
    "Link to this image": "此图的链接",
    "Main": "主导航",
    "Page": "本页目录",
    "System Settings": "跟随系统",
}

# Breathe has these headings in English only.
API_HEADINGS = {
    "Public Functions": "公有成员函数",
    "Public Members": "公有数据成员",
    "Public Static Attributes": "公有静态数据成员",
    "Public Static Functions": "公有静态成员函数",
    "Public Types": "公有类型",
    "Friends": "友元",
    "Pre": "前置条件",
    "Post": "后置条件",
    "Values:": "取值：",
}


def say(language: str, key: str, **values: object) -> str:
    return WORDS[key][language == "zh"].format(**values)
