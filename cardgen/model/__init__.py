"""Frozen types, units and diagnostics that every other layer shares."""
