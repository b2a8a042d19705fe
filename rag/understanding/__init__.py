"""Turns a question, and the chat before it, into a plan."""
