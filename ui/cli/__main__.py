from citewell.ui.cli.entry import main

main()
