"""Tables and class lists as people save or paste them. A library loads only once it is needed."""
