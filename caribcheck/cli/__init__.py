"""The command line. It parses arguments and prints; the logic is in the layers below."""
