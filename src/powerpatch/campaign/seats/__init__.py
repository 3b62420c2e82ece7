"""Players at the table: their seats, what each may see, and what each may do."""
