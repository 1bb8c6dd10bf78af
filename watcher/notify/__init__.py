"""This package notifies with no browser open: it decides what is worth a notification, words it and sends it."""
