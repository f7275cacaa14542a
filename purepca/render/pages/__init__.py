"""What each page says, as blocks that any format can draw."""
