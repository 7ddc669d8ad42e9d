"""The two ways to run Parlour. A host translates and carries, and decides nothing."""
