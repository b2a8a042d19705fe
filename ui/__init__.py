"""The command line, the web page and the formats that results are shown in."""
