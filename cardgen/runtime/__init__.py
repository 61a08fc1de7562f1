"""What every job runs on: messages and faults, limits, progress, and the ledger of what was read."""
