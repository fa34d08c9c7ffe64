// Claims or whole purchases in the shadow lane, as ./seckill load sends them. docs/load-testing.md lists the variables.
//   k6 run -e URL=http://127.0.0.1:8080 -e SALE=s1234567 loadtest/k6/claims.js
import { fail, sleep } from "k6";
import crypto from "k6/crypto";
import encoding from "k6/encoding";
import execution from "k6/execution";
import http from "k6/http";
import { Counter, Rate, Trend } from "k6/metrics";

const API = `${required("URL").replace(/\/+$/, "")}/api/v1`;
const SALE = required("SALE");
const SECRET = required("SECKILL_PRESSURE_TEST_SECRET");
const PROFILE = __ENV.PROFILE || "spike";
const RATE = wholeNumber("RATE", PROFILE === "journey" ? 100 : 1600);
const SECONDS = wholeNumber("SECONDS", 30);

const REQUESTS_PER_NEWCOMER = 250;
const SCRIPTS = 20;
const ANNOUNCED_WITHIN_SECONDS = 20;
const QUEUED_SECONDS_MAX = 30;
const BETWEEN_READS_SECONDS = 0.1;

// Each stage is the share of RATE to move to, and the seconds to take over it.
const idle = Math.min(5, SECONDS / 6);
const rise = Math.min(5, SECONDS / 3);
const STAGES = {
  spike: [[1 / 1600, idle], [1, rise], [1, SECONDS - idle - rise]],
  steady: [[1, SECONDS]],
  journey: [[1, SECONDS]],
  overload: [[1 / 3, SECONDS / 4], [1, 0], [1, SECONDS / 2], [1 / 3, 0], [1 / 3, SECONDS / 4]],
}[PROFILE] || fail(`PROFILE must be spike, steady, overload or journey, not ${PROFILE}.`);

export const options = {
  scenarios: {
    claims: {
      executor: "ramping-arrival-rate",
      startRate: Math.ceil(RATE * STAGES[0][0]),
      stages: STAGES.map(([share, seconds]) => ({ target: Math.ceil(RATE * share), duration: `${Math.round(seconds * 1000)}ms` })),
      preAllocatedVUs: wholeNumber("CONNECTIONS", 200),
      gracefulStop: PROFILE === "journey" ? "60s" : "5s",
    },
  },
  thresholds: {
    unexpected_replies: ["rate==0"],
    // k6 drops an iteration when it has no free connection, and its latencies then leave that request out.
    dropped_iterations: ["count==0"],
  },
};

const REFUSALS = ["NOT_STARTED", "PAUSED", "ENDED", "IP_LIMITED", "ALREADY_PURCHASED", "SOLD_OUT", "NOT_ENOUGH_STOCK",
  "ENTRY_REQUIRED", "BLACKLISTED", "RATE_LIMITED", "UNAVAILABLE"];
const outcomes = new Map(["ACCEPTED", ...REFUSALS].map((code) => [code, new Counter(`claims_${code.toLowerCase()}`)]));
const unexpected = new Rate("unexpected_replies");
const stepTimes = new Map(["challenge", "pass", "time", "sale", "claim", "read", "pay"].map((step) => [step, new Trend(`step_${step}`, true)]));
// Each virtual user keeps the passes that it has got.
const earned = new Map();
const purchases = new Counter("purchases");
const purchaseTime = new Trend("purchase_duration", true);
const unfinished = new Counter("journeys_unfinished");

http.setResponseCallback(http.expectedStatuses({ min: 200, max: 204 }, 403, 404, 409, 429, 503));

export function setup() {
  const opened = asOperator("GET", `/admin/sales/${SALE}`).status === 404;
  if (opened) {
    const reply = asOperator("POST", `/admin/sales/${SALE}/rehearsal`, JSON.stringify({ startsAt: new Date().toISOString() }));
    if (reply.status !== 201) fail(`Cannot rehearse sale ${SALE}: ${reply.status} ${reply.body}`);
  }
  for (let waited = 0; ; waited++) {
    const reply = asOperator("GET", `/sales/${SALE}`);
    if (reply.status === 200) {
      return { opened, run: Date.now(), scope: reply.json("requiredScope") ?? undefined, challenge: reply.json("challenge") ?? "NONE" };
    }
    if (reply.status !== 404 || waited === ANNOUNCED_WITHIN_SECONDS) fail(`Cannot read sale ${SALE}: ${reply.status} ${reply.body}`);
    sleep(1);
  }
}

export default function visit({ run, scope, challenge }) {
  const buyer = buyerOf(execution.scenario.iterationInTest);
  const address = `10.${(buyer >> 16) & 255}.${(buyer >> 8) & 255}.${buyer & 255}`;
  const headers = { ...shadowHeaders({ sub: `k6-${run}-${buyer}`, scope }), "X-Pressure-Test-Address": address };
  if (challenge !== "NONE") {
    if (!earned.has(buyer)) earned.set(buyer, passFor(headers));
    headers["X-Seckill-Pass"] = earned.get(buyer);
    if (!headers["X-Seckill-Pass"]) return earned.delete(buyer);
  }
  if (PROFILE === "journey") journey(headers);
  else claim(headers);
}

// The shadow lane's puzzles are easy, and it takes any text for a captcha's solution.
function passFor(headers) {
  const asked = http.get(`${API}/sales/${SALE}/challenge`, { headers, timeout: "5s" });
  if (!passes("challenge", asked)) return null;
  const { type, algorithm, challenge, maxnumber, salt, signature } = asked.json();
  let number = 0;
  while (type === "PROOF_OF_WORK" && number < maxnumber && crypto.sha256(salt + number, "hex") !== challenge) number++;
  const solution = encoding.b64encode(JSON.stringify({ algorithm, challenge, number, salt, signature }));
  const reply = http.post(`${API}/sales/${SALE}/pass`, JSON.stringify({ solution }), { headers, timeout: "5s" });
  return passes("pass", reply) ? reply.json("pass") : null;
}

function claim(headers) {
  const reply = http.post(`${API}/sales/${SALE}/claims`, null, { headers, timeout: "5s" });
  const counter = outcomes.get(reply.status === 202 ? "ACCEPTED" : /"code":"(\w+)"/.exec(reply.body)?.[1]);
  counter?.add(1);
  unexpected.add(!counter);
  return reply;
}

function journey(headers) {
  const startedAt = Date.now();
  const page = { headers: { "X-Pressure-Test": "true" }, timeout: "5s" };
  // The rehearsal of a draft is shown only to a caller with a token.
  const signedIn = { ...page, headers };
  if (!passes("time", http.get(`${API}/time`, page)) || !passes("sale", http.get(`${API}/sales/${SALE}`, signedIn))) {
    unfinished.add(1);
    return;
  }
  const claimed = claim(headers);
  stepTimes.get("claim").add(claimed.timings.duration);
  if (claimed.status !== 202) return;
  const order = writtenOrder(claimed.json("orderId"), headers);
  // An order that costs nothing is paid when it is written.
  if (order?.status === "PAID" || (order?.status === "PENDING_PAYMENT" && pay(order))) {
    purchases.add(1);
    purchaseTime.add(Date.now() - startedAt);
  } else {
    unfinished.add(1);
  }
}

// A server that ignores Prefer answers at once, so the order is read again while it is queued.
function writtenOrder(orderId, headers) {
  const params = { headers: { ...headers, Prefer: "wait=10" }, timeout: "15s", tags: { name: `${API}/orders/{id}` } };
  for (const deadline = Date.now() + QUEUED_SECONDS_MAX * 1000; Date.now() < deadline; sleep(BETWEEN_READS_SECONDS)) {
    const reply = http.get(`${API}/orders/${orderId}`, params);
    if (!passes("read", reply)) return null;
    if (reply.json("status") !== "QUEUED") return reply.json();
  }
  return null;
}

function pay({ orderId, amount, currency }) {
  const id = `payment-${orderId}`;
  const now = `${Math.floor(Date.now() / 1000)}`;
  const body = JSON.stringify({ type: "payment.succeeded", orderId, paymentId: id, amount, currency, method: "balance" });
  const headers = {
    "Content-Type": "application/json",
    "X-Pressure-Test": "true",
    "webhook-id": id,
    "webhook-timestamp": now,
    "webhook-signature": `v1,${crypto.hmac("sha256", SECRET, `${id}.${now}.${body}`, "base64")}`,
  };
  const reply = http.post(`${API}/payments/webhook`, body, { headers, timeout: "5s" });
  return passes("pay", reply) && reply.json("outcome") === "PAID";
}

// The API promises a 429 or a 503 under load, so they stop a journey without failing the run.
function passes(step, reply) {
  stepTimes.get(step).add(reply.timings.duration);
  unexpected.add(![200, 429, 503].includes(reply.status));
  return reply.status === 200;
}

export function teardown({ opened }) {
  if (opened) asOperator("DELETE", `/admin/sales/${SALE}/rehearsal`);
}

// In a spike the first few buyers are scripts, and only one request in 250 is somebody's first.
function buyerOf(request) {
  if (PROFILE !== "spike") return request;
  const newest = Math.floor(request / REQUESTS_PER_NEWCOMER);
  const turn = request % REQUESTS_PER_NEWCOMER;
  const anyBelow = (limit) => Math.floor(Math.random() * limit);
  if (turn === 0) return SCRIPTS + newest;
  return turn % 3 === 0 ? anyBelow(SCRIPTS) : SCRIPTS + anyBelow(newest + 1);
}

function asOperator(method, route, body = null) {
  const headers = { ...shadowHeaders({ sub: "k6", scope: "seckill:admin" }), "Content-Type": "application/json" };
  return http.request(method, API + route, body, { headers });
}

function shadowHeaders(claims) {
  const encode = (value) => encoding.b64encode(JSON.stringify(value), "rawurl");
  // An expiry on the hour keeps a buyer's token the same from click to click, as a real one is.
  const exp = (Math.floor(Date.now() / 3_600_000) + 2) * 3600;
  const content = `${encode({ alg: "HS256", typ: "JWT" })}.${encode({ ...claims, exp })}`;
  return { "Authorization": `Bearer ${content}.${crypto.hmac("sha256", SECRET, content, "base64rawurl")}`, "X-Pressure-Test": "true" };
}

function required(name) {
  return __ENV[name] || fail(`Set ${name}.`);
}

function wholeNumber(name, usual) {
  const value = Number(__ENV[name] || usual);
  return Number.isInteger(value) && value > 0 ? value : fail(`${name} must be a whole number above 0.`);
}
