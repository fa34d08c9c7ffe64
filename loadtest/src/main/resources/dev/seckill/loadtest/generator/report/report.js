"use strict";
/* global uPlot */

const report = JSON.parse(document.getElementById("data").textContent);
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#5a6478", "#000000"];
const CHART_HEIGHT = 240;
const COUNTED = report.journey ? "Journeys" : "Requests";
const LATENCY_HEADINGS = ["p50 ms", "p99 ms", "Slowest ms"];

const byId = (id) => document.getElementById(id);
const figure = (value) => value.toLocaleString("en", { maximumFractionDigits: 1 });
const sum = (values) => values.reduce((total, value) => total + value, 0);

// Strings become text nodes, so nothing in the data is ever read as markup.
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children.map((child) => (typeof child === "number" ? figure(child) : child)));
  return made;
}

function table(id, headings, rows) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  byId(id).append(...(rows.length ? [row("th", headings), ...rows.map((cells) => row("td", cells))] : [row("td", ["Could not be read."])]));
}

function chart(id, times, lines, scale = { range: (_, min, max) => [0, max * 1.05 || 1] }) {
  const holder = byId(id);
  const size = () => ({ width: holder.clientWidth, height: CHART_HEIGHT });
  const series = Object.keys(lines).map((label, index) => ({ label, stroke: COLOURS[index % COLOURS.length], width: 2 }));
  const options = {
    ...size(),
    scales: { x: { time: false, range: [0, report.summary.seconds] }, y: scale },
    axes: [{ values: (_, seconds) => seconds.map((second) => `${second} s`) }, { size: 70 }],
    series: [{ label: "second" }, ...series],
  };
  const plot = new uPlot(options, [times, ...Object.values(lines)], holder);
  addEventListener("resize", () => plot.setSize(size()));
}

function showHeadline({ subject, summary }) {
  document.title = `Load test: ${subject.title}`;
  byId("title").textContent = document.title;
  byId("subject").textContent =
    `Sale ${subject.saleId} in the ${subject.lane} lane at ${subject.url}, ${subject.startedAt}. Profile ${subject.profile}, ` +
    `up to ${figure(subject.peakRate)} ${COUNTED.toLowerCase()} a second from ${figure(subject.buyers)} buyers over ${figure(subject.connections)} connections.`;
  const figures = {
    [COUNTED]: summary.requests,
    "Accepted": summary.accepted,
    "Unanswered": summary.unanswered,
    "p50 ms": summary.latency.p50,
    "p99 ms": summary.latency.p99,
    "Slowest ms": summary.latency.max,
  };
  byId("headline").append(...Object.entries(figures).map(([name, value]) => element("div", element("dt", name), element("dd", value))));
  byId("fairness").textContent = report.fairness?.sentence ?? "";
  byId("generator").textContent = summary.generator;
  byId("generator").classList.toggle("warning", summary.generatorWasTheLimit);
}

function showCharts({ seconds, outcomes, stock }) {
  const times = seconds.map((second) => second.endedAt);
  const line = (name) => seconds.map((second) => second.outcomes[name] ?? 0);
  const latency = (name) => seconds.map((second) => second.latency[name] || null);
  chart("rate", times, {
    offered: seconds.map((second) => second.offered),
    answered: seconds.map((second) => second.answered),
    accepted: line("ACCEPTED"),
  });
  chart("latency", times, { p50: latency("p50"), p99: latency("p99"), slowest: latency("max") }, { distr: 3 });
  chart("outcomes", times, Object.fromEntries(Object.keys(outcomes).map((name) => [name, line(name)])));
  chart("stock", stock.map((reading) => reading.second), { remaining: stock.map((reading) => reading.remaining) });
}

function showFunnel({ funnel }) {
  const total = sum(Object.values(funnel));
  let reached = total;
  const rows = Object.entries(funnel).map(([layer, answered]) => {
    const bar = element("div");
    bar.className = "bar";
    bar.style.width = `${(100 * reached) / (total || 1)}%`;
    const row = [layer, bar, reached, answered];
    reached -= answered;
    return row;
  });
  table("funnel", ["Layer", "", "Reached it", "Ended there"], rows);
}

const latencyRow = (name, took) => [name, took.requests, took.p50, took.p99, took.max];

function showJourney({ steps, sentence }) {
  const rows = Object.entries(steps).flatMap(([step, outcomes]) =>
    Object.entries(outcomes).map(([outcome, took]) => latencyRow(`${step} ${outcome}`, took)));
  table("steps", ["Step", "Requests", ...LATENCY_HEADINGS], rows);
  byId("purchases").textContent = sentence;
  byId("journey").hidden = false;
}

function showTables({ outcomes, books }) {
  const replies = Object.entries(outcomes).map(([name, took]) => latencyRow(name, took));
  table("replies", ["Outcome", COUNTED, ...LATENCY_HEADINGS], replies);
  table("books", ["Entry", "Value"], Object.entries(books ?? {}));
}

showHeadline(report);
showFunnel(report);
showTables(report);
if (report.journey) showJourney(report.journey);
showCharts(report);
