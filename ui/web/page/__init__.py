"""The Gradio app: a module for each tab, and the parts that the tabs share."""
