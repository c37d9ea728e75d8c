import { coach } from "../coach/coach.js";
import { countYourself } from "../coach/count.js";
import { lobby } from "../lobby/lobby.js";
import { savedMatches } from "../saved/saved.js";
import { settings } from "../settings/settings.js";
import { newGame } from "./new-game.js";

/** Each shows itself only when the state has something for it. Tools appear in this order. */
export const FEATURES = [countYourself, coach, settings, newGame, savedMatches, lobby];
