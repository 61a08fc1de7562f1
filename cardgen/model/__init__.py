"""The words that every layer shares: projects, games, frames, units, messages and diagnostics. It does no job."""
