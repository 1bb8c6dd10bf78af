// `watcher connect` writes its own copy of this file.
export const CHANNEL_FILE = "";
export const LISTENER_FILE = "";
export const PLUGIN_FOLDER = "";
