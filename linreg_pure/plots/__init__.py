"""Pictures as SVG. `figures` chooses what to show, and `svg` draws it. Both run on a board."""
