import * as core from "tilewave";
import * as formats from "tilewave/formats";
import * as gallery from "tilewave/gallery";
import * as node from "tilewave/node";
import * as store from "tilewave/store";
import * as workers from "tilewave/workers";
import use from "./use.cjs";

use({ core, formats, gallery, node, store, workers });
