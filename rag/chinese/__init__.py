"""Chinese questions, put into English search text with no language model."""
