"""Clubs: `members` changes who belongs, and `reading` is what they see."""
