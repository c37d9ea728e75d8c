/** @import { StartState, TableState } from "../table/types.js" */

/**
 * The shapes of `rooms/room.py`.
 * @typedef {{ name: string, ready: boolean, playing: boolean, away: boolean }} Member
 *
 * @typedef {object} Room
 * @property {string} code
 * @property {number} host
 * @property {string} level
 * @property {(Member | null)[]} members By seat.
 * @property {"left" | "away" | "stalled" | null} offer Why the other player may be replaced.
 * @property {StartState} [choices] In the lobby.
 *
 * @typedef {{ seconds: number, of: number, level: string }} Search
 *
 * What the client itself knows. `ended` says why it is no longer in the room.
 * @typedef {{ connected: boolean, ended: string | null, url: string | null,
 *   warning?: string | null }} Link
 *
 * What is on offer before a room is entered. The invite page adds `invite`: its link's code, or "".
 * @typedef {{ held: { code: string, name: string }[], name: string, max_name: number,
 *   invite?: string }} Rooms
 *
 * @typedef {TableState & { room?: Room, search?: Search, link?: Link, rooms?: Rooms,
 *   page?: boolean }} RoomState
 */

export {};
