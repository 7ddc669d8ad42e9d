"""Builds the static site. This runs on the builder's computer, and is no part of the site."""
