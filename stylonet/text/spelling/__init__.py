"""What printers and editors chose, as far as only the corpus as a whole can show it."""
