"""Running games for players, whatever the game and wherever it is stored."""
