"""Runs the conformance script on MicroPython, with a `sys` and a `gc` like CircuitPython's."""

import gc
import sys


class Module:
    def __init__(self, original, names):
        for name in names.split():
            setattr(self, name, getattr(original, name))


disguised = Module(sys, "argv modules path stdout")
disguised.implementation = Module(sys.implementation, "version")
disguised.implementation.name = "circuitpython"
sys.modules["gc"] = Module(gc, "collect mem_alloc mem_free")
sys.modules["sys"] = disguised

runtime = __import__("linreg_pure.runtime", None, None, ["sys"])
assert runtime.sys.implementation.name == "circuitpython" and not hasattr(runtime.gc, "threshold")
__import__("conformance").main(sys.argv[1:])
