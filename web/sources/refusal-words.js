// This module words the server's refusals in the user's language.

import { language } from "../base/i18n.js";
import { messageTranslator } from "../base/message-patterns.js";
import { REFUSALS } from "../strings/refusals.js";

export const translatedRefusal = messageTranslator(language === "zh" ? REFUSALS : []);
