from files import sharing  # Registers its routes.
