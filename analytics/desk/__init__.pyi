from .screen import open_desk as open_desk
