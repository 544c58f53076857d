"""Setting matplotlib up, and what all of waystone's figures share."""
