"""Routes, pages, and the guards in front of them."""
