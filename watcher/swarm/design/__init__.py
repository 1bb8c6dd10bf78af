"""What a design is: how its file is read, checked and stored."""
