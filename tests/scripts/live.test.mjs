import assert from "node:assert/strict";
import { test } from "node:test";
import { follow } from "../../static/live.js";

// Follows a stream on a stand-in for the page, with a clock that the test moves.
function openPage(context, { status = 200 } = {}) {
  const page = { streams: [], updates: [], reloads: 0, connection: {} };
  context.mock.timers.enable();
  page.wait = (seconds) => context.mock.timers.tick(seconds * 1000);
  page.send = (type, data) => page.streams.at(-1).dispatchEvent(new MessageEvent(type, { data }));
  page.openStreams = () => page.streams.filter((stream) => !stream.closed).length;
  page.setHidden = (hidden) => {
    document.hidden = hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  };

  globalThis.EventSource = class extends EventTarget {
    constructor() {
      super();
      page.streams.push(this);
    }
    close() {
      this.closed = true;
    }
  };
  globalThis.document = new EventTarget();
  document.getElementById = () => page.connection;
  document.body = { classList: { toggle() {} } };
  globalThis.location = { reload: () => page.reloads++ };
  globalThis.addEventListener = () => {};
  globalThis.CustomEvent ??= Event; // Node 18, which Debian 12 has, lacks it.
  globalThis.fetch = async () => ({ status });

  follow("live/", (data) => page.updates.push(data));
  return page;
}

async function failStream(page) {
  page.send("error");
  await new Promise(process.nextTick);
  await new Promise(process.nextTick);
}

test("an update is passed on, and shows that the page is live", (context) => {
  const page = openPage(context);
  page.send("update", "Round 2");
  assert.deepEqual(page.updates, ["Round 2"]);
  assert.equal(page.connection.className, "live");
});

test("heartbeats keep a quiet stream open", (context) => {
  const page = openPage(context);
  for (let beat = 0; beat < 5; beat++) {
    page.wait(5);
    page.send("heartbeat");
  }
  assert.equal(page.streams.length, 1);
  assert.equal(page.openStreams(), 1);
});

test("after a silence the page says so, and opens one new stream", (context) => {
  const page = openPage(context);
  page.wait(12);
  assert.equal(page.connection.className, "lost");
  page.wait(1);
  assert.equal(page.streams.length, 2);
  assert.equal(page.openStreams(), 1);
});

test("a hidden tab gives its stream back until it is shown", (context) => {
  const page = openPage(context);
  page.setHidden(true);
  page.wait(60);
  assert.equal(page.openStreams(), 0);
  page.setHidden(false);
  assert.equal(page.openStreams(), 1);
});

test("a revoked link reloads the page", async (context) => {
  const page = openPage(context, { status: 404 });
  await failStream(page);
  assert.equal(page.reloads, 1);
});

test("a server that is away is tried again, without a reload", async (context) => {
  const page = openPage(context, { status: 502 });
  await failStream(page);
  page.wait(1);
  assert.equal(page.reloads, 0);
  assert.equal(page.streams.length, 2);
});
