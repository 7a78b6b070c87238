"""Place names: coining one in talk, and passing it on."""
