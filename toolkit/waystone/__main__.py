from waystone.cli import main

main()
