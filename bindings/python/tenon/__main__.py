"""`python -m tenon` is the `tenon` command."""

from tenon_command import main

main()
