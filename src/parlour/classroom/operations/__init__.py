"""What can be asked of rooms, by who asks it. Only a server has these."""
