"""The thin front end behind `./course`. It needs only the standard library."""
