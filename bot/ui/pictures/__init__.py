"""Pictures: what one shows (`specs`), and how it is drawn (`draw`). Only drawing needs Pillow."""
