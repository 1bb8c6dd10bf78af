"""The only place that makes HTML from log text. Everything that it takes is escaped."""
