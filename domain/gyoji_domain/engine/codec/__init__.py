"""How a game's messages travel. Nothing else knows which member of an envelope a game uses."""
