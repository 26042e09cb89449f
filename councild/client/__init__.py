"""What a program or a front end may ask of councild."""
