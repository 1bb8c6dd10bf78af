// This table lists the side panel's sections.

import { agents } from "./agents.js";
import { context } from "./context.js";
import { cost } from "./cost.js";
import { files } from "./files.js";
import { overview } from "./overview.js";
import { prompts } from "./prompts.js";
import { time } from "./time.js";
import { todos } from "./todos.js";

/** The sections stand in the order of their number keys. Each is titled by the string `panel.<name>`. */
export const SECTIONS = { overview, agents, time, files, todos, cost, prompts, context };

/** @typedef {keyof typeof SECTIONS} SectionName */

export const SECTION_NAMES = /** @type {SectionName[]} */ (Object.keys(SECTIONS));
