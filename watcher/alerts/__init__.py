"""Alerts hint that an agent loops, destroys something or costs too much. Text and time are passed in."""
