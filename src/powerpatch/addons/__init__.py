"""Five tools from the blog ars ludi, in their own games and adapted to Powergame."""
