import { language } from "./base/i18n.js";
import { startApp } from "./shell/app.js";
import { applyTheme } from "./shell/preferences.js";
import { startStandalone } from "./shell/standalone.js";

document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
applyTheme();

const recording = document.getElementById("recording");
if (recording) startStandalone(recording);
else startApp();
