"""What the fight screen offers, which downtime and the player's page borrow."""
