import { setUpBoard } from "./board.js";
import { setUpChart } from "./chart.js";
import { DATA } from "./data.js";
import { part } from "./dom.js";
import { setUpPad } from "./pad.js";
import { setUpSettings } from "./settings.js";
import { setUpSharing } from "./share.js";
import { start } from "./store.js";

setUpPad();
setUpBoard();
setUpChart();
setUpSettings();
setUpSharing();
start();
part("#version").textContent = DATA.version;
part("main").hidden = false;
part("#no-script").remove();
