"""This package works out figures over a whole session: the side panels, the overview, the board's row and find."""
