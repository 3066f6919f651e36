"""Draws docs/performance.svg from lines of name, order and seconds."""

import collections
import pathlib
import sys

import matplotlib.pyplot as plt

series = collections.defaultdict(list)
for line in sys.stdin:
    name, order, seconds = line.split("\t")
    series[name].append((int(order), float(seconds) * 1e9 / int(order) ** 2))

plt.rcParams.update({"svg.fonttype": "none", "font.family": "sans-serif"})
figure, axes = plt.subplots(figsize=(8, 4.5), layout="constrained")
styles = {"magic-square": {"color": "black", "linewidth": 2.5}}
styles["slice::fill, warm buffer"] = {"color": "grey", "linestyle": "--"}
for name, points in sorted(series.items(), key=lambda item: -dict(item[1])[999]):
    axes.loglog(*zip(*sorted(points)), marker=".", label=name, **styles.get(name, {}))
axes.set(xlabel="order (odd)", ylabel="nanoseconds a cell", title="Building a square")
for axis in (axes.xaxis, axes.yaxis):
    axis.set_major_formatter("{x:,g}")
axes.minorticks_off()
axes.grid(alpha=0.3)
figure.legend(loc="outside right center", frameon=False)
metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
path = pathlib.Path(__file__).parents[2] / "docs" / "performance.svg"
figure.savefig(path, metadata=metadata)
# Without its XML prologue, the picture can also stand within the manual's HTML.
path.write_text("<svg" + path.read_text().split("<svg", 1)[1])
