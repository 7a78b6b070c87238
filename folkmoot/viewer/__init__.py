"""The viewer of `folkmoot watch`: a read-only server, and the page in `page/`."""
