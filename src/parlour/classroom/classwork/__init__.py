"""What a teacher needs beyond a live game: homework, and a look at the class's work."""
