"""Ready-made powers, and the themes and backgrounds that the generator draws on."""
