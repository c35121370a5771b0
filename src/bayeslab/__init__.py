"""The labs and the maths of *Deciding with Bayes*.

The public names are listed in ``__init__.pyi``. Each is imported when first used, so that a page which
shows one lab pays for that lab alone.
"""

import lazy_loader

__version__ = "0.3.1"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
