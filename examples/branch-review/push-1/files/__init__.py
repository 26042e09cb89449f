from files import links  # Registers its routes.
