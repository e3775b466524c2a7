// The script of the served board.

import { navigateWith } from "./navigation.js";

navigateWith((address, options) => fetch(address, options));
