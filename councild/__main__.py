from councild.cli import main

main()
