"""Files in and out: the campaign file, faction lists and exports. Nothing here does I/O."""
