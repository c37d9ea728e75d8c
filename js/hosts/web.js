/** @import { RoomState } from "../lobby/types.js" */
/** @import { Intent, Settings } from "../common/types.js" */
/** @import { Frame } from "./socket.js" */
import { mount } from "../table/table.js";
import { openLink, randomHex } from "./socket.js";
import { forgetSeat, keepSeat, recall, remember } from "./web-storage.js";

// The invite page: the same table as in a notebook, with the server in the kernel's place.

const MAX_NAME = 24;
const OFFERED = { seats: 3, milliseconds: 6 * 3600_000 };
const LEAVE_PATIENCE = 3000;
const CLICKS = [
  "discard",
  "play",
  "advance",
  "again",
  "ready",
  "choose",
  "start",
  "replace",
  "review",
];
const UNREACHABLE = "The room server cannot be reached. Check your connection, and try again.";
/** @type {Settings} */
const SETTINGS = {
  pace: "normal",
  sound: false,
  theme: "auto",
  flat: false,
  four_colour: false,
  tutor: false,
  count_yourself: false,
};

const base = new URL(".", location.href);
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {ReturnType<typeof openLink> | null} */
let link = null;
/** @type {RoomState | null} What the server last sent; null at the door. */
let seated = null;
/** @type {string | null} */
let notice = null;
let state = current();
let stopWaitingForSeat = () => {};

function invited() {
  return new URLSearchParams(location.search).get("room")?.toUpperCase() ?? "";
}

/** @returns {RoomState} */
function current() {
  const { settings, name, seats } = recall();
  const held = seats
    .filter(({ at }) => Date.now() - at < OFFERED.milliseconds)
    .slice(0, OFFERED.seats)
    .map((seat) => ({ code: seat.code, name: seat.name }));
  const door = { phase: "start", rooms: { held, name, max_name: MAX_NAME, invite: invited() } };
  return { ...(seated ?? door), page: true, notice, settings: { ...SETTINGS, ...settings } };
}

function show() {
  state = current();
  for (const listener of listeners) listener();
}

function hangUp() {
  link?.close();
  stopWaitingForSeat();
}

/**
 * Settles when the server has given a seat, or has not.
 * @param {Intent} hello
 * @param {string} token
 * @returns {Promise<void>}
 */
function enter(hello, token) {
  let code = "";

  /** @param {Frame | null} frame */
  function heard(frame) {
    if (frame?.ended?.seat_lost) forgetSeat(token);
    if (frame?.state) {
      const { room, seat = 0 } = frame.state;
      if (room && !code) {
        code = room.code;
        keepSeat({ code, name: room.members[seat]?.name ?? "", token, at: Date.now() });
        history.replaceState(null, "", `?room=${code}`); // so that a reload finds the seat
      }
      const url = room ? `${frame.public_url ?? base}?room=${code}` : null;
      seated = { ...frame.state, link: { connected: true, ended: null, url } };
      notice = frame.error?.message ?? notice;
    } else if (frame?.ended && seated && seated.phase !== "start") {
      seated = {
        phase: "start",
        link: { connected: false, ended: frame.ended.message, url: null },
      };
    } else if (frame?.ended || (!frame && !seated)) {
      hangUp();
      [seated, notice] = [null, frame?.ended?.message ?? UNREACHABLE];
    } else if (!frame && seated?.link) {
      seated = { ...seated, link: { ...seated.link, connected: false } };
    } else return;
    show();
  }

  const url = new URL("socket", base);
  url.protocol = url.protocol.replace("http", "ws");
  hangUp();
  return new Promise((resolve) => {
    stopWaitingForSeat = resolve;
    link = openLink(url, { ...hello, token }, (frame) => {
      heard(frame);
      resolve();
    });
  });
}

/** @param {unknown} code */
async function rejoin(code) {
  const seat = recall().seats.find((each) => each.code === code);
  if (!seat) return;
  seated = { phase: "start", link: { connected: true, ended: null, url: null } };
  await enter({ type: "rejoin" }, seat.token);
}

async function leave() {
  const patience = new Promise((resolve) => setTimeout(resolve, LEAVE_PATIENCE));
  if (seated?.link?.connected) await Promise.race([link?.ask({ type: "leave" }), patience]);
  hangUp();
  seated = null;
  history.replaceState(null, "", base);
}

/** @param {Intent} intent */
async function send(intent) {
  const { type, name, code, changes } = intent;
  notice = null;
  if (type === "settings") {
    remember({ settings: { ...recall().settings, .../** @type {Partial<Settings>} */ (changes) } });
  } else if (type === "leave") await leave();
  else if (seated) {
    if (seated.link?.connected && CLICKS.includes(type)) await link?.ask(intent);
  } else if (type === "rejoin") await rejoin(code);
  else if (["join", "host", "quick"].includes(type)) {
    remember({ name: String(name) });
    const typed = String(code).split("?room=").at(-1)?.slice(0, 40);
    await enter({ type, name, code: typed }, randomHex(32));
  }
  show();
}

void rejoin(invited());
state = current();
mount(/** @type {HTMLElement} */ (document.querySelector("main")), {
  state: () => state,
  trouble: () => null,
  send,
  subscribe(listener) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
});
