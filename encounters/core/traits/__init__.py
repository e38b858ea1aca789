"""Traits: data on a sheet, which the core runs at a few named moments."""
