"""The types that every layer shares: projects, games, frames and units. It does no job."""
