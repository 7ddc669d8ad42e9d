"""What all features share: the contracts, play, texts, and how an operation is declared."""
