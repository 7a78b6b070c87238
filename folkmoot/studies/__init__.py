"""What a researcher asks of a village, one folder each."""
