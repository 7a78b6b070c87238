"""Family: courtship, weddings, births and growing up."""
