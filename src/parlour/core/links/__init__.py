"""Links that carry games whole, so that no server has to know of them."""
