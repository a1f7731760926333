"""The GM's desk, which every game has: narration, whispers, free rolls, papers and adventures."""
