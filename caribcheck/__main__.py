from caribcheck.cli.app import main

main()
