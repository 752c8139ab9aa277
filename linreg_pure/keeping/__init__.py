"""What can be done with a model's sums, beside solving them.

joining     add the sums of two fits
removal     could real samples have left what remains? `redundancy/possible.py` has the rest
choosing    a smaller model: some of the features, or one of the targets
saving      plain JSON data, and back. `versions` opens that of earlier releases
pickling    the same data inside a pickle
export      h(x) for narrow floats, which `to_python` and `to_c` write out as a function
"""
