"""Sends sessions as OpenTelemetry traces."""
