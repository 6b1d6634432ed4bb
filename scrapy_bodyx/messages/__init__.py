"""What the user is told, in English and in Chinese."""
