from guesslab._cli.main import main

main()
