from stylonet.cli import main

main()
