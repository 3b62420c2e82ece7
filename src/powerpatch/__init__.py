"""A rules engine and game table for the superhero roleplaying game Powerpatch."""
