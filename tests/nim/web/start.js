import { onTap } from "../../shell/web/dom.js";
import { startGame } from "../../shell/web/navigation.js";

export const show = () => onTap("#play", () => startGame({ game: "nim" }));
