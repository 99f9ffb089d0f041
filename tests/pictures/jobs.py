"""Jobs for the worker, which must be able to import them."""

import os
import time


def fail(text):
    raise ValueError(text)


def die(*_):
    os._exit(3)


def hang(*_):
    time.sleep(60)
