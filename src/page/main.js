// Starts the page. The first listing of the server's files opens the link's game.

import { Catalog } from "./catalog.js";
import { watchServer } from "./connection.js";
import { setUpHeader } from "./header.js";
import { Api } from "./player/api.js";
import { byId } from "./player/dom.js";
import { Player } from "./player/player.js";
import { setUpPrinting } from "./printing.js";
import { Session } from "./session.js";
import { Setup } from "./setup.js";
import { httpClient } from "./transport.js";
import { Views } from "./views.js";

const player = new Player(byId("main"), { hasTimer: true, validatesOnRequest: true });
byId("show-rules").after(byId("undo-bar"));
byId("start-over").before(byId("again"));
byId("play").after(byId("explore"));
byId("play").role = "tabpanel";
byId("play").setAttribute("aria-labelledby", "play-tab");

const catalog = new Catalog(new Api(httpClient));
const session = new Session(catalog, player);
new Setup(session);
new Views(session, player);
setUpHeader();
setUpPrinting(session);
watchServer(() => catalog.refresh());
