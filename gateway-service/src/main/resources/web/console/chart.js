import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { tags } from "../common/tags.js";

const { div } = tags;
const HEIGHT = 190;
const SECONDS_SHOWN_MIN = 30;
const COLOURS = ["#3b82d6", "#1f8a4c", "#d0431f"];

/**
 * @param {{name: string, series: string[], rows: (number | null)[][]}} props each row is a time in seconds, and a value of each series
 */
export function Chart({ name, series, rows }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const plot = useRef(/** @type {uPlot | null} */ (null));
  useEffect(() => {
    const parent = /** @type {HTMLElement} */ (element.current);
    const axis = {
      stroke: getComputedStyle(parent).color,
      grid: { stroke: "#8a92a330", width: 1 },
      ticks: { show: false },
    };
    const chart = new uPlot(
      {
        width: parent.clientWidth,
        height: HEIGHT,
        axes: [
          {
            ...axis,
            space: 80,
            size: 30,
            values: (_, times) => times.map((time) => new Date(time * 1000).toLocaleTimeString("sv")),
          },
          axis,
        ],
        scales: {
          x: { range: (_, first, last) => [Math.min(first, last - SECONDS_SHOWN_MIN), last] },
          y: { range: (_, low, high) => [0, Math.max(10, high * 1.1)] },
        },
        legend: { live: false },
        cursor: { show: false },
        series: [
          {},
          ...series.map((label, index) => ({
            label,
            stroke: COLOURS[index],
            fill: `${COLOURS[index]}18`,
            width: 2,
            points: { show: false },
          })),
        ],
      },
      [[], ...series.map(() => [])],
      parent,
    );
    const resizing = new ResizeObserver(() => chart.setSize({ width: parent.clientWidth, height: HEIGHT }));
    resizing.observe(parent);
    plot.current = chart;
    return () => {
      resizing.disconnect();
      chart.destroy();
    };
  }, []);
  useEffect(
    () =>
      plot.current?.setData([
        rows.map(([time]) => time ?? 0),
        ...series.map((_, index) => rows.map((row) => row[index + 1])),
      ]),
    [rows],
  );
  return div({ ref: element, role: "img", "aria-label": name });
}
