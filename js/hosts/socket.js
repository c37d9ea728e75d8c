/** @import { Intent } from "../common/types.js" */
/** @import { RoomState } from "../lobby/types.js" */

/**
 * @typedef {object} Frame
 * @property {string | null} [answered]
 * @property {{ message: string }} [error]
 * @property {{ message: string, seat_lost: boolean }} [ended]
 * @property {RoomState} [state]
 * @property {string} [public_url]
 */

const PROTOCOL = 1; // as in rooms/protocol.py
const SILENCE = 15_000; // three of the server's heartbeats
const [FIRST_PAUSE, LONGEST_PAUSE] = [100, 2000];

/** @param {number} bytes */
export function randomHex(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A line to the server that comes back by itself, and sends again whatever is unanswered.
 * @param {URL} url
 * @param {Intent} hello Asks for a seat.
 * @param {(frame: Frame | null) => void} heard Given null when the line drops.
 */
export function openLink(url, hello, heard) {
  /** @type {Map<string, { text: string, resolve: () => void }>} */
  const pending = new Map();
  /** @type {WebSocket | null} */
  let socket = null;
  let [type, pause, timer] = [hello.type, FIRST_PAUSE, 0];
  let [reached, greeted, closed] = [false, false, false];

  /** @param {() => void} action @param {number} delay */
  function after(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function connect() {
    const opened = new WebSocket(url);
    socket = opened;
    opened.onopen = () => {
      reached = true;
      opened.send(JSON.stringify({ ...hello, type, id: "hello", protocol: PROTOCOL }));
      for (const { text } of pending.values()) opened.send(text);
    };
    opened.onmessage = (event) => receive(JSON.parse(event.data));
    opened.onclose = dropped;
    after(dropped, SILENCE);
  }

  function hangUp() {
    clearTimeout(timer);
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = null;
  }

  function dropped() {
    hangUp();
    // At random, so that a whole class does not come back at the same instant.
    after(connect, pause * (0.5 + Math.random() / 2));
    pause = Math.min(2 * pause, LONGEST_PAUSE);
    // If the first request got through, it may have taken a seat: that is worth more tries.
    if (greeted || !reached || pause === LONGEST_PAUSE) heard(null);
  }

  /** @param {Frame} frame */
  function receive(frame) {
    [pause, greeted] = [FIRST_PAUSE, true];
    after(dropped, SILENCE);
    if (frame.state?.room) type = "rejoin"; // from now on, never a new seat
    const answered = pending.has(frame.answered ?? "");
    // Later frames repeat the last answer, and its refusal has been shown once already.
    heard(answered || frame.ended ? frame : { ...frame, error: undefined });
    if (frame.ended) return close();
    // The server answers in order.
    for (const [id, { resolve }] of answered ? pending : []) {
      pending.delete(id);
      resolve();
      if (id === frame.answered) break;
    }
  }

  function close() {
    closed = true;
    hangUp();
    for (const { resolve } of pending.values()) resolve();
    pending.clear();
  }

  connect();
  return {
    close,
    /**
     * @param {Intent} request
     * @returns {Promise<void>}
     */
    ask(request) {
      if (closed) return Promise.resolve();
      const id = randomHex(6);
      const text = JSON.stringify({ ...request, id });
      if (socket?.readyState === WebSocket.OPEN) socket.send(text);
      return new Promise((resolve) => pending.set(id, { text, resolve }));
    },
  };
}
