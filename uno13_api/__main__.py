import sys

from uno13_api.cli import main

if __name__ == "__main__":
    sys.exit(main())
