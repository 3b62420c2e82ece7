"""Characters as people type them, in a forum post or the cells of a spreadsheet."""
