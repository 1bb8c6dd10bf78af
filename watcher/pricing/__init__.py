"""Says what tokens cost. The timeline, the history, exports and swarms all take their prices from here."""
