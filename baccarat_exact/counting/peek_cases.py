from .peek import PeekCase as PeekCase
