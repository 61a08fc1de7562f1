"""The `class` job: groups, numbered packs or masters, handouts, boxes and the plan."""
