"""One module a page: a FastAPI `router` and, if it is in the menu, its `LINKS`."""
