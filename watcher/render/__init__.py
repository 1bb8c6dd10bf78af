"""This package is the only place that makes HTML from log text. It escapes everything that it takes."""
