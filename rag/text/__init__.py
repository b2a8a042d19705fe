"""Small pure functions over the text of abstracts and questions."""
