"""`oddsbook serve`: the site, and every game's question over HTTP."""
