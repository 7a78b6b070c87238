"""Reading a game of werewolf: what each player could know, and what it did with that."""
