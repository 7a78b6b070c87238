"""Group-sum: numbers picked in silence must add up to a hidden target. After Riedl (2025), arXiv:2510.05174."""
