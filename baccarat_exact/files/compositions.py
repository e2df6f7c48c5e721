from .batches import read_shoes as read_shoes
