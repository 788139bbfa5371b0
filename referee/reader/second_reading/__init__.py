"""A second reading, for a short mail that the first could not settle. It starts from what is legal.

`roles` sorts the phrases into those that may give an order, those that set the scene, and talk. `search` tries each way
to divide the first kind into legal orders. A word may be left over only if it can be a figure of speech, and every
group, man and card that is named must have a part in the orders. If one way stands out, it is played.
"""
