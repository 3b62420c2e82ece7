"""Our adaptations of four of the tools to Powergame, each a setting that starts off."""
