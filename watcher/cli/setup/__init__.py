"""The commands that set the program up, and check that setup."""
