"""What the commands share: options, output and progress."""
