"""What happens to the cards and players: changes of zone, damage, stats, and what reacts."""
